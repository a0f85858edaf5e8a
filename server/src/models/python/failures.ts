import type { FailureTable } from '../../engine/failures';
import { anyOf } from '../../engine/library/table';

export const failures: FailureTable = [
  { type: anyOf('Exception BaseException'), catches: 'all' },
  { type: anyOf('KeyboardInterrupt CancelledError SystemExit GeneratorExit'), catches: ['cancellation'] },
  {
    type: anyOf(
      '(Value|Key|Type|Attribute|Index|Lookup)Error \\w*(JSON|Json|Decod(e|ing)|Unicode|Validation|Seriali[sz]|Deseriali[sz]|Pars(e|ing)|Avro|Schema|Malformed|Poison|Invalid(Message|Payload|Event))\\w*',
    ),
    catches: ['parse'],
  },
  // Only queues and iterators raise these.
  {
    type: anyOf('Empty Full QueueEmpty QueueFull Stop(Async)?Iteration'),
    catches: [],
  },
];
