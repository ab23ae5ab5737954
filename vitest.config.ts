import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    setupFiles: 'test/support/between-tests.ts',
    maxWorkers: Math.max(availableParallelism(), 2),
    // Tests share no state, and loading the simulator and the recordings once per process saves most of the run.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
