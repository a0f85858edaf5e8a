import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { compiledServer } from '../support/compiled-server.mts';

export default defineConfig({
  plugins: [compiledServer()],
  root: fileURLToPath(new URL('../..', import.meta.url)),
  // Node 20 has no `await using`.
  oxc: { target: 'node20' },
  test: {
    chaiConfig: { truncateThreshold: 200 },
    include: ['test/node/*.test.ts'],
    // The mock cluster is part of the .NET harness.
    globalSetup: ['test/dotnet/build.ts', 'test/node/build.ts'],
    fileParallelism: false,
    maxConcurrency: 3,
    testTimeout: 300_000,
  },
});
