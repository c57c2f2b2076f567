/** Seeded samples, and trials that interrupt a command at each of its writes. */
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { test } from 'vitest';
import { replaceWitness } from '../../agents/store/witness.ts';
import { FULL, until } from './home.js';
import { SEED } from './seed.js';

export { SEED };

/** All of the items in the full suite, and otherwise a seeded sample. Either way they keep their order. */
export function sample(items, size) {
  if (FULL || items.length <= size) return items;
  const subsets = fc.subarray(items, { minLength: size, maxLength: size });
  return fc.sample(subsets, { seed: SEED, numRuns: 1 })[0];
}

const SAMPLED_SHARE = 1 / 4;

function isSampled(name) {
  const draw = createHash('sha256').update(`${SEED} ${name}`).digest().readUInt32BE() / 2 ** 32;
  return FULL || draw < SAMPLED_SHARE;
}

/** For a test that takes many seconds. Outside the full suite, it runs with one seed in four. */
export const sampledTest = test.extend({
  sampling: [
    async ({ task, skip }, use) => {
      skip(!isSampled(task.name), 'not in this seed’s sample');
      await use();
    },
    { auto: true },
  ],
});

const isStopped = (pid) => / T /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

/** Waits until a command has been stopped by its fault, or has ended without reaching it. */
export const untilStopped = ({ child }) => until(() => child.exitCode !== null || isStopped(child.pid));

function folderOfProcess(pid) {
  try {
    return readlinkSync(`/proc/${pid}/cwd`);
  } catch {
    return undefined;
  }
}

/**
 * A killed command's git goes on. If the next cycle meets it, history is left to the cycle after that, so a test that
 * expects a clean state/ has to wait for it.
 */
export const untilGitEnds = (home) =>
  until(() => !existsSync('/proc') || !readdirSync('/proc').map(folderOfProcess).includes(home.state));

/** Runs the command to its end. */
export async function countWrites(home, args) {
  const countTo = join(home.root, 'writes');
  await home.start(args, { fault: { countTo } });
  const writes = Number(readFileSync(countTo, 'utf8'));
  if (writes < 3) throw new Error('The writes were not counted.');
  return writes;
}

/** The multiples of `step`, up to and including `last`. */
export const multiplesOf = (step, last) =>
  Array.from({ length: Math.floor(last / step) }, (_, index) => (index + 1) * step);

/** Runs a trial, and adds to its failure which trial it was and how to replay it. */
export async function runTrial(label, trial) {
  try {
    await trial();
  } catch (error) {
    error.message = `${label} (LOOP_TEST_SEED=${SEED}): ${error.message}`;
    throw error;
  }
}

function replaceFolder(folder, source) {
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  cpSync(source, folder, { recursive: true, preserveTimestamps: true });
}

/** Copies a home and its workspace, and returns a function that puts them back. */
function saveHome(home) {
  const savedHome = join(home.root, 'saved-home');
  const savedWorkspace = join(home.root, 'saved-workspace');
  replaceFolder(savedHome, home.dir);
  replaceFolder(savedWorkspace, home.workspace);
  return () => {
    replaceFolder(home.dir, savedHome);
    replaceFolder(home.workspace, savedWorkspace);
    // Without a new witness file, the product would take the copy for a restored backup.
    if (existsSync(join(home.state, 'journal/witness'))) replaceWitness(home.state);
  };
}

/**
 * Counts the writes that a command makes. Then, for each, puts the home and its workspace back as they were, and calls
 * `trial` with a function that runs the command with a fault at that write. `size` is the size of the sample. `every`
 * thins out the writes, even in the full suite. `reset` puts back whatever is outside the home.
 */
export async function atEachWrite(home, args, { action = 'SIGKILL', size, every = 1, reset = () => {} }, trial) {
  const restoreHome = saveHome(home);
  await reset();
  const writes = await countWrites(home, args);
  for (const at of sample(multiplesOf(every, writes), size)) {
    restoreHome();
    await reset();
    const fault = { at, action };
    const start = () => home.start(args, { fault });
    const run = action === 'SIGKILL' ? () => start().finally(() => untilGitEnds(home)) : start;
    await runTrial(`${action} at write ${at} of ${writes}`, () => trial(run, fault));
  }
}
