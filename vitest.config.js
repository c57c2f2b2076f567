import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.js'],
    // Tests spend their time in child processes, and none of them measures speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: '150%',
  },
});
