import { anyOf } from '../../engine/library/table';
import { policyRows, type PolicyLibrary } from '../../engine/policies/table';
import { literal, type Value } from '../../engine/values';

/** Polly: the policies of version 7 and the pipelines of version 8. */

const polly: PolicyLibrary = {
  types: policyRows([
    ['plain', 'Policy PredicateBuilder I?(Concurrent|ReadOnly)?PolicyRegistry'],
    ['plain', 'ResiliencePipelineBuilder', { isBuilder: true }],
    ['plain', '(Async)?(CircuitBreaker|Timeout|Bulkhead|NoOp|RateLimit)Policy'],
    ['retry', '(Async)?RetryPolicy'],
  ]),
  anywhere: anyOf('ExecuteAndCapture(Async)? AddResiliencePipeline GetPipeline'),
  calls: policyRows([
    ['handle', '(Handle|Or)(Inner)? ShouldHandle'],
    ['retry', 'Retry(Async)?', { attempts: 2, counts: 'retries' }],
    ['retry', 'WaitAndRetry(Async)?', { counts: 'retries' }],
    ['retry', '(WaitAnd)?RetryForever(Async)?', { attempts: Infinity }],
    ['retry', 'AddRetry', { attempts: 4 }],
    ['limit', 'MaxRetryAttempts', { counts: 'retries' }],
    ['fallBack', 'Fallback(Async)? AddFallback'],
    ['hook', 'FallbackAction OnFallback OnRetry'],
    ['wrap', 'Wrap(Async)? AddPipeline'],
    ['plain', '(Handle|Or)Result (Advanced|Add)?CircuitBreaker(Async)? (Add)?Timeout(Async)? Bulkhead(Async)?'],
    ['run', 'Execute(Async)?'],
    ['capture', 'ExecuteAndCapture(Async)?'],
    ['register', '(Try)?Add AddResiliencePipeline'],
    ['lookUp', 'Get GetPipeline'],
  ]),
  captured: {
    result: 'Result',
    failure: 'FinalException',
    outcome: 'Outcome',
    succeeded: 'Successful',
    failed: 'Failure',
  },
};

export const policies = [polly];

export const policyConstants: Record<string, Value> = {
  'OutcomeType.Successful': literal('Successful'),
  'OutcomeType.Failure': literal('Failure'),
};
