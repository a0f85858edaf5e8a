import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/browser/*.test.ts'], globalSetup: 'test/cli/build.ts', testTimeout: 120_000 },
});
