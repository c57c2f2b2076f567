/** Chooses the one seed that all sampled and property tests of a run share. They import it from ../seed.js. */
import { spawnSync } from 'node:child_process';
import { ROOT } from '../../../scripts/build/files.ts';
import { hashSources } from '../../../scripts/build/stamps.ts';

/** Seven hexadecimal digits fit in the 32 bits that fast-check uses. */
const seedFromHash = (hash) => Number.parseInt(hash.slice(0, 7), 16);

function chooseSeed() {
  const given = process.env.LOOP_TEST_SEED;
  if (given) {
    if (!/^-?\d+$/.test(given)) throw new Error(`LOOP_TEST_SEED must be a whole number, and is "${given}".`);
    return { seed: Number(given), origin: 'as given' };
  }
  const { status, stdout } = spawnSync('git', ['rev-parse', 'HEAD'], { cwd: ROOT, encoding: 'utf8' });
  if (status === 0) return { seed: seedFromHash(stdout), origin: `from commit ${stdout.slice(0, 7)}` };
  return { seed: seedFromHash(hashSources('bundle')), origin: 'from a hash of the source' };
}

export function setup(project) {
  const { seed, origin } = chooseSeed();
  project.provide('seed', seed);
  console.error(`The seed is ${seed}, ${origin}. To replay this run, set LOOP_TEST_SEED=${seed}`);
}
