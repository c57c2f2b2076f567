/** What the npm scripts do once their packages are installed. Each task returns its exit code. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { shellWord } from '../../agents/api/basics.ts';
import { ROOT } from '../build/files.ts';
import { refreshBuild } from '../build/refresh.ts';
import { PARTS } from '../build/stamps.ts';
import { installToolchains } from './toolchains.ts';
import { installTestTools } from './tools.ts';

function runNode(args: string[], env: NodeJS.ProcessEnv = {}): number {
  const { status } = spawnSync(process.execPath, args, {
    cwd: ROOT,
    stdio: 'inherit',
    env: { ...process.env, ...env },
  });
  return status ?? 1;
}

function start(args: string[]): number {
  refreshBuild(['schemas', 'bundle']);
  const question = args.length ? args : ['How does it recover from a crash?'];
  const defaults = ['--executor', 'research', '--input', JSON.stringify({ sources: ['docs'] })];
  const status = runNode([join(ROOT, 'dist/loop.cjs'), '--home', ROOT, 'run', ...defaults, ...question]);
  console.error(`
This checkout is now a home. To go on with it:

  export LOOP_HOME=${shellWord(ROOT)}
  npm install -g .        # puts \`loop\` on your PATH; or use: node dist/loop.cjs
  loop status
  git -C state log -p     # what just happened
`);
  return status;
}

function prepare(): number {
  refreshBuild(PARTS);
  return 0;
}

const build = (parts: string[]): number => runNode(['--import', 'tsx', 'scripts/build/main.ts', ...parts]);

/** The source imports the generated types, so the type checker needs them. */
function generateTypes(): number {
  refreshBuild(['schemas', 'types']);
  return 0;
}

/** Vitest's global set-up does the build. */
function test(args: string[]): number {
  const isFull = args.includes('--full');
  installTestTools({ isFull });
  if (isFull) installToolchains();
  const env = isFull ? { LOOP_TEST_FULL: '1' } : {};
  const vitestArgs = args.filter((arg) => arg !== '--full');
  return runNode([join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', ...vitestArgs], env);
}

function bench(args: string[]): number {
  refreshBuild(['schemas', 'bundle']);
  return runNode(['--import', 'tsx', 'scripts/bench/main.ts', ...args]);
}

const TASKS: Record<string, (args: string[]) => number> = { start, prepare, build, types: generateTypes, test, bench };

const [task = '', ...args] = process.argv.slice(2);
process.exitCode = TASKS[task]?.(args) ?? 2;
