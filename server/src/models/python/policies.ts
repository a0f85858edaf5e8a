import { anyOf } from '../../engine/library/table';
import { policyRows, type PolicyLibrary } from '../../engine/policies/table';

/** Packages that retry a function. */

const calls = policyRows([
  ['retry', 'retry on_exception (Async)?Retrying', { attempts: Infinity }],
  ['limit', 'stop_after_attempt stop_max_attempt_number max_tries tries attempts', { counts: 'attempts' }],
  ['limit', 'stop stop_max_delay max_time'],
  ['limit', 'stop_never', { attempts: Infinity }],
  ['recover', 'retry_error_callback'],
  ['raises', 'raise_on_giveup'],
  ['hook', 'on_giveup on_backoff before_sleep after'],
]);

export const policies: PolicyLibrary[] = [
  { from: anyOf('(tenacity|backoff|retry|retrying)(\\.\\w+)*'), calls },
  { from: anyOf('stamina'), calls: [...policyRows([['retry', 'retry', { attempts: 10 }]]), ...calls] },
];
