import { readdirSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

const hasOwnConfig = (suite: string) =>
  readdirSync(`${import.meta.dirname}/test/${suite}`).some((name) => name.startsWith('vitest.config.'));

/** They need more than Node, or minutes, so each has its own configuration and npm script. */
const slowSuites = readdirSync(`${import.meta.dirname}/test`)
  .filter(hasOwnConfig)
  .map((suite) => `test/${suite}/**`);

const shellTests = ['test/{cli,lsp,robustness}/**/*.test.ts'];

export default defineConfig({
  test: {
    testTimeout: 60_000,
    // The tests' own repositories have nothing to do with the pull request under which they may be run.
    env: Object.fromEntries(
      ['CI', 'GITHUB_ACTIONS', 'TF_BUILD', 'JENKINS_URL', 'GITHUB_BASE_REF', 'CI_MERGE_REQUEST_TARGET_BRANCH_NAME'].map(
        (name) => [name, ''],
      ),
    ),
    // The default leaves one core idle, which on two cores is half of them.
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: {
          name: 'source',
          // Loading the engine anew for each file would take longer than most files' tests.
          isolate: false,
          include: ['{server,test}/**/*.test.ts'],
          exclude: [...shellTests, 'test/cases/**', ...slowSuites],
        },
      },
      // These run dist/cli.js as a user does, so they build it first.
      { extends: true, test: { name: 'built', include: shellTests, globalSetup: 'test/cli/build.ts' } },
    ],
  },
});
