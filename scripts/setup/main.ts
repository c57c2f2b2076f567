/** What `npm start`, `npm test` and `npm run bench` do once the checkout is built. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { shellWord } from '../../agents/base/text.ts';
import { installTestTools } from './tools.ts';

const root = join(import.meta.dirname, '../..');
const cli = join(root, 'dist/loop.cjs');

const node = (args: string[], env: NodeJS.ProcessEnv = {}): number =>
  spawnSync(process.execPath, args, { cwd: root, stdio: 'inherit', env: { ...process.env, ...env } }).status ?? 1;

function start(args: string[]): number {
  const question = args.length ? args : ['How does it recover from a crash?'];
  const defaults = ['--executor', 'research', '--input', JSON.stringify({ sources: ['docs'] })];
  const status = node([cli, '--home', root, 'run', ...defaults, ...question]);
  console.error(`
This checkout is now a home. To go on with it:

  export LOOP_HOME=${shellWord(root)}
  npm install -g .        # puts \`loop\` on your PATH; or use: node dist/loop.cjs
  loop status
  git -C state log -p     # what just happened
`);
  return status;
}

function test(args: string[]): number {
  installTestTools(root);
  const full = args.includes('--full') ? { LOOP_TEST_FULL: '1' } : {};
  return node([join(root, 'node_modules/vitest/vitest.mjs'), 'run', ...args.filter((arg) => arg !== '--full')], full);
}

const bench = (args: string[]): number => node(['--import', 'tsx', 'scripts/bench/main.ts', ...args]);

const [task = '', ...args] = process.argv.slice(2);
const tasks: Record<string, (args: string[]) => number> = { start, test, bench };
process.exitCode = tasks[task]?.(args) ?? 2;
