/** `npm run bench [-- NAME…]`. Each figure is a whole process, against `node -e 0` in the same run. */
import { cpus } from 'node:os';
import { aged } from './ageing.ts';
import { langgraph } from './langgraph.ts';
import { cleanUp } from './measure.ts';
import { quality } from './quality.ts';
import { chain, code, workers } from './scale.ts';
import { closed, drain, research, startup, telegram, waiting } from './speed.ts';

const USUAL: Record<string, () => Promise<void> | void> = {
  startup,
  telegram,
  closed,
  waiting,
  drain,
  research,
  quality,
  code,
  chain,
};
const ALL: typeof USUAL = { ...USUAL, aged, langgraph, workers };

const asked = process.argv.slice(2).map((name) => name.replace(/^--/, ''));
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
try {
  for (const name of asked.length ? asked : Object.keys(USUAL)) {
    const benchmark = ALL[name];
    if (!benchmark) throw new Error(`There is no benchmark "${name}". Choose from ${Object.keys(ALL).join(', ')}.`);
    console.log(`\n# ${name}`);
    await benchmark();
  }
} finally {
  cleanUp();
}
