import { anyOf } from '../../engine/library/table';
import { policyRows, type PolicyLibrary } from '../../engine/policies/table';

/** Packages that retry a function. The empty name is a call of the package's own export. */

const options = policyRows([
  ['limit', 'retries', { counts: 'retries' }],
  ['limit', 'numOfAttempts maxAttempts times', { counts: 'attempts' }],
  ['limit', 'forever', { attempts: Infinity }],
  ['hook', 'onRetry onFailedAttempt'],
]);

const retriers = (names: string) => policyRows([['run', names, { retries: true, isAsync: true }]]);

export const policies: PolicyLibrary[] = [
  {
    from: anyOf('p-retry exponential-backoff ts-retry-promise'),
    calls: [...retriers(' default pRetry backOff retry'), ...options],
  },
  { from: anyOf('async-retry promise-retry'), calls: [...retriers(' default'), ...options], givesRethrow: true },
  {
    from: anyOf('cockatiel'),
    calls: [
      ...policyRows([
        ['retry', 'retry', { attempts: Infinity }],
        ['limit', 'maxAttempts', { counts: 'retries' }],
        ['fallBack', 'fallback'],
        ['wrap', 'wrap'],
        ['run', 'execute', { isAsync: true }],
      ]),
    ],
  },
];
