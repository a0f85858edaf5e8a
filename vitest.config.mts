import { readdirSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { compiledServer } from './test/support/compiled-server.mts';
import { LongestFirst } from './test/support/order.mts';

const hasOwnConfig = (suite: string) =>
  readdirSync(`${import.meta.dirname}/test/${suite}`).some((name) => name.startsWith('vitest.config.'));

/** They need more than Node, or minutes, so each has its own configuration and npm script. */
const slowSuites = readdirSync(`${import.meta.dirname}/test`)
  .filter(hasOwnConfig)
  .map((suite) => `test/${suite}/**`);

const shellTests = ['test/{cli,lsp,robustness}/**/*.test.ts'];

/** The tests' own repositories have nothing to do with the pull request under which they may be run. */
const ciVariables = [
  'CI',
  'GITHUB_ACTIONS',
  'TF_BUILD',
  'JENKINS_URL',
  'GITHUB_BASE_REF',
  'CI_MERGE_REQUEST_TARGET_BRANCH_NAME',
];

/**
 * V8 optimises code and collects garbage on other threads, as if cores were free, but the workers keep them all busy.
 * These flags halve the CPU time of the engine's tests.
 */
const execArgv = [
  '--liftoff-only',
  '--no-turbo-inlining',
  '--single-threaded-gc',
  '--min-semi-space-size=64',
  '--max-semi-space-size=64',
];

const common = {
  execArgv,
  testTimeout: 60_000,
  env: { NO_COLOR: '1', ...Object.fromEntries(ciVariables.map((name) => [name, ''])) },
  // Loading the engine anew for each file would take longer than most files' tests.
  isolate: false,
};

export default defineConfig({
  test: {
    // The default leaves one core idle, which on two cores is half of them.
    maxWorkers: '100%',
    sequence: { sequencer: LongestFirst },
    projects: [
      {
        plugins: [compiledServer()],
        test: {
          ...common,
          name: 'source',
          include: ['test/**/*.test.ts'],
          exclude: [...shellTests, 'test/cases/**', ...slowSuites],
          globalSetup: ['test/support/run-folder.ts'],
        },
      },
      // These need the files in dist/, so they build it first.
      {
        plugins: [compiledServer()],
        test: { ...common, name: 'built', include: shellTests, globalSetup: ['test/cli/build.ts'] },
      },
    ],
  },
});
