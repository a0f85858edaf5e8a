import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { compiledServer } from '../support/compiled-server.mts';

export default defineConfig({
  plugins: [compiledServer()],
  root: fileURLToPath(new URL('../..', import.meta.url)),
  test: { include: ['test/packaging/*.test.ts'], globalSetup: 'test/cli/build.ts', testTimeout: 600_000 },
});
