import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { compiledServer } from '../support/compiled-server.mts';

export default defineConfig({
  plugins: [compiledServer()],
  root: fileURLToPath(new URL('../..', import.meta.url)),
  test: { include: ['test/go/*.test.ts'], testTimeout: 60_000 },
});
