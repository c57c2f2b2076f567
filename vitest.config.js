import { availableParallelism, tmpdir } from 'node:os';
import { defaultExclude, defineConfig } from 'vitest/config';

const QUICK_TESTS = 'tests/**/*.quick.test.js';

const shared = {
  // No test measures speed, so a timeout only has to end one that hangs.
  testTimeout: 180_000,
  hookTimeout: 180_000,
  // Without TMPDIR, a test that runs in this process would share the user's own cache.
  env: { TMPDIR: tmpdir() },
};

const quick = {
  ...shared,
  name: 'quick',
  include: [QUICK_TESTS],
  globalSetup: 'tests/support/setup/schemas.js',
  // Each worker loads the source once, for all of its files. So a test must undo what it does to a module or a global.
  isolate: false,
  restoreMocks: true,
  unstubEnvs: true,
  unstubGlobals: true,
};

const system = {
  ...shared,
  name: 'system',
  include: ['tests/**/*.test.js'],
  exclude: [...defaultExclude, QUICK_TESTS],
  globalSetup: 'tests/support/setup/build.js',
};

export default defineConfig({
  test: {
    globalSetup: 'tests/support/setup/seed.js',
    projects: [{ test: quick }, { test: system }],
    // Most tests spend their time waiting for child processes. A percentage would be capped at the number of cores.
    maxWorkers: availableParallelism() * 2,
  },
});
