import { defineConfig } from 'vitest/config';
import { compiledServer } from '../support/compiled-server.mts';

export default defineConfig({
  plugins: [compiledServer()],
  test: { include: ['test/browser/*.test.ts'], globalSetup: 'test/cli/build.ts', testTimeout: 120_000 },
});
