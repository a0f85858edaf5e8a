import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  test: {
    include: ['test/oracle/*.test.ts'],
    globalSetup: process.env.ORACLE_CLI ? [] : ['test/cli/build.ts'],
    fileParallelism: false,
    disableConsoleIntercept: true,
    // Each compiler and run has a limit of its own, and ORACLE_COUNT has none.
    hookTimeout: 0,
    testTimeout: 0,
  },
});
