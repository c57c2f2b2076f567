import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.js'],
    // Tests spend their time in child processes, and none of them measures speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // A percentage would be capped at the number of cores.
    maxWorkers: Math.ceil(availableParallelism() * 1.5),
  },
});
