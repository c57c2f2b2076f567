/** `npm run bench [-- NAME…]`. docs/figures.md gives each one's method and figures. */
import { cpus } from 'node:os';
import { measureAgedHome } from './ageing.ts';
import { measureBacklog } from './backlog.ts';
import { measureClosed } from './history.ts';
import { measureLangGraph } from './langgraph.ts';
import { cleanUp } from './measure.ts';
import { measureProjects } from './projects.ts';
import { quality } from './quality.ts';
import { measureChain, measureCode } from './scale.ts';
import { measureSearch } from './search.ts';
import { measureDrain, measureResearch, measureStartup, measureTelegram, measureWaiting } from './speed.ts';
import { measureWorkers } from './workers.ts';

type Benchmarks = Record<string, () => Promise<void> | void>;

/** These run when no name is given. */
const USUAL: Benchmarks = {
  startup: measureStartup,
  telegram: measureTelegram,
  closed: measureClosed,
  search: measureSearch,
  waiting: measureWaiting,
  drain: measureDrain,
  research: measureResearch,
  quality,
  code: measureCode,
  chain: measureChain,
};
const ALL: Benchmarks = {
  ...USUAL,
  aged: measureAgedHome,
  projects: measureProjects,
  backlog: measureBacklog,
  langgraph: measureLangGraph,
  workers: measureWorkers,
};

const requested = process.argv.slice(2).map((name) => name.replace(/^--/, ''));
const names = requested.length ? requested : Object.keys(USUAL);
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
try {
  for (const name of names) {
    const benchmark = ALL[name];
    if (!benchmark) throw new Error(`There is no benchmark "${name}". Choose from ${Object.keys(ALL).join(', ')}.`);
    console.log(`\n# ${name}`);
    await benchmark();
  }
} finally {
  cleanUp();
}
