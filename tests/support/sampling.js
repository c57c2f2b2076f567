import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { replaceWitness } from '../../agents/store/witness.ts';
import { FULL, until } from './home.js';

export const SEED = Number(process.env.LOOP_TEST_SEED ?? 20_261_225);

/** All of them in the full suite, and otherwise a seeded sample. */
export function sample(items, size) {
  if (FULL || items.length <= size) return items;
  return fc.sample(fc.shuffledSubarray(items, { minLength: size, maxLength: size }), { seed: SEED, numRuns: 1 })[0];
}

/** Until a command has been stopped by its fault, or has ended without reaching it. */
export const untilStopped = ({ child }) =>
  until(() => child.exitCode !== null || / T /.test(readFileSync(`/proc/${child.pid}/stat`, 'utf8')));

/**
 * Counts the writes that a command makes. Then, for each, puts the home and its workspace back as they were, and calls
 * `trial` with a function that runs the command with a fault at that write.
 */
export async function atEachWrite(home, args, { action = 'SIGKILL', size, every = 1, reset = () => {} }, trial) {
  const saved = [home.dir, home.workspace].map((folder, index) => [folder, join(home.root, `saved-${index}`)]);
  const copy = (from, to) => {
    rmSync(to, { recursive: true, force: true, maxRetries: 10 });
    cpSync(from, to, { recursive: true, preserveTimestamps: true });
  };
  for (const [folder, backup] of saved) copy(folder, backup);
  const countTo = join(home.root, 'writes');
  await reset();
  await home.start(args, { fault: { countTo } });
  const points = Array.from({ length: Number(readFileSync(countTo, 'utf8')) }, (_, index) => index + 1);
  if (points.length < 3) throw new Error('The writes were not counted.');
  for (const at of sample(
    points.filter((point) => point % every === 0),
    size,
  )) {
    for (const [folder, backup] of saved) copy(backup, folder);
    // Each trial stands for the same home, and must not be taken for a restored copy of it.
    if (existsSync(join(home.state, 'journal/witness'))) replaceWitness(home.state);
    await reset();
    try {
      await trial(() => home.start(args, { fault: { at, action } }), { at, action });
    } catch (error) {
      error.message = `${action} at write ${at} of ${points.length} (LOOP_TEST_SEED=${SEED}): ${error.message}`;
      throw error;
    }
  }
}
