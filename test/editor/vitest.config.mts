import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/editor/*.test.ts'],
    globalSetup: 'test/editor/package.ts',
    fileParallelism: false,
    // The first run installs or downloads the editor.
    testTimeout: 900_000,
    expect: { poll: { timeout: 90_000 } },
  },
});
