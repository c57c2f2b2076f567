import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { git, ROOT } from '../home.js';
import { SEED } from '../seed.js';
import { setup } from './seed.js';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

function runSetup(variable) {
  vi.stubEnv('LOOP_TEST_SEED', variable);
  const print = vi.spyOn(console, 'error').mockImplementation(() => {});
  const provide = vi.fn();
  setup({ provide });
  return { seed: provide.mock.lastCall[1], printed: print.mock.lastCall[0] };
}

test('tests are given the seed of the run', () => {
  expect(SEED).toSatisfy(Number.isInteger);
});

test.runIf(existsSync(join(ROOT, '.git')))(
  'the seed comes from the commit, and the printed variable repeats it',
  () => {
    const { seed, printed } = runSetup(undefined);
    expect(seed.toString(16).padStart(7, '0')).toBe(git(ROOT, 'rev-parse', 'HEAD').slice(0, 7));
    const [, variable] = /LOOP_TEST_SEED=(\d+)/.exec(printed);
    expect(runSetup(variable).seed).toBe(seed);
  },
);

test('LOOP_TEST_SEED replaces the seed, and must be a whole number', () => {
  expect(runSetup('0').seed).toBe(0);
  expect(() => runSetup('abc')).toThrow('must be a whole number');
});
