import { policyRows, type PolicyLibrary } from '../../engine/policies/table';

/** Libraries of retries and fallbacks. Their annotations are in spring/retry-annotations.ts. */

/** Spring Retry, and the template of the same name in Spring Framework 7. */
const spring: PolicyLibrary = {
  types: policyRows([
    ['retry', 'Retry(Template|Operations)', { isBuilder: true }],
    ['limit', '(Simple|MaxAttempts)RetryPolicy', { attempts: 3, counts: 'attempts' }],
    ['limit', 'AlwaysRetryPolicy', { attempts: Infinity }],
    ['limit', 'NeverRetryPolicy', { attempts: 1 }],
  ]),
  calls: policyRows([
    ['limit', '(m|setM)axAttempts', { counts: 'attempts' }],
    ['limit', 'infiniteRetry', { attempts: Infinity }],
    ['run', 'execute invoke', { recovers: true }],
  ]),
  callbackMethods: ['doWithRetry', 'recover'],
};

const resilience4j: PolicyLibrary = {
  types: policyRows([
    ['retry', 'Retry RetryRegistry'],
    ['plain', 'RetryConfig Decorators CircuitBreaker(Registry)? Bulkhead'],
  ]),
  calls: policyRows([
    ['limit', 'maxAttempts', { counts: 'attempts' }],
    ['recover', 'withFallback'],
    ['wrap', 'withRetry'],
    ['decorate', '(decorate|of)(Checked)?(Supplier|Runnable|Callable|Function|Consumer)'],
    ['run', 'execute(Checked)?(Supplier|Runnable|Callable) get run call apply accept'],
  ]),
};

const failsafe: PolicyLibrary = {
  types: policyRows([
    ['plain', 'Failsafe'],
    ['retry', 'RetryPolicy', { isBuilder: true }],
    ['fallBack', 'Fallback'],
  ]),
  calls: policyRows([
    ['handle', 'handle(If)?'],
    ['limit', 'withMaxRetries', { counts: 'retries' }],
    ['limit', 'withMaxAttempts', { counts: 'attempts' }],
    ['hook', 'of builder on(FailedAttempt|Retry|RetriesExceeded|Failure|Abort)'],
    ['wrap', 'with compose'],
    ['run', 'get run'],
    ['run', '(get|run)Async', { isAsync: true }],
  ]),
};

/** Guava Retrying. */
const guava: PolicyLibrary = {
  types: policyRows([['retry', 'Retryer(Builder)?', { isBuilder: true }]]),
  calls: policyRows([['run', 'call']]),
};

export const policies = [spring, resilience4j, failsafe, guava];
