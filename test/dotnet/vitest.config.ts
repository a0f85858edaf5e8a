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
    include: ['test/dotnet/*.test.ts'],
    globalSetup: 'test/dotnet/build.ts',
    fileParallelism: false,
    maxConcurrency: 4,
    testTimeout: 180_000,
  },
});
