import { policyRows, type PolicyLibrary } from '../../engine/policies/table';

/** retry-go, cenkalti's backoff, sethvargo's go-retry, client-go's `retry`, and packages that are named like them. */
export const policies: PolicyLibrary[] = [
  {
    from: /(?:^|\/)(?:(?:go-)?retry[\w-]*|backoff)(?:\/v\d+)?$/,
    calls: policyRows([
      [
        'run',
        'Do\\w* Retry(Notify)?(With\\w+)? RetryOnConflict OnError Constant Exponential Fibonacci',
        { retries: true },
      ],
      ['limit', 'Attempts WithMaxTries', { counts: 'attempts', endless: 0 }],
      ['limit', 'WithMaxRetries', { counts: 'retries' }],
      ['limit', 'UntilSucceeded', { attempts: Infinity }],
      ['hook', 'OnRetry WithNotify'],
    ]),
  },
];
