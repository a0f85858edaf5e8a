import type { FailureTable } from '../../engine/failures';
import { anyOf } from '../../engine/library/table';

/** A catch clause has no type, so these are what `instanceof` asks about. */
export const failures: FailureTable = [
  { type: anyOf('Error'), catches: 'all' },
  { type: anyOf('AbortError'), catches: ['cancellation'] },
  {
    type: anyOf(
      'SyntaxError ZodError \\w*(Json|JSON|Pars(e|ing)|Deseriali[sz]ation|Decod(e|ing)|Validation|Schema|Malformed|Poison|Invalid(Message|Payload|Event))\\w*(Error|Exception)',
    ),
    catches: ['parse'],
  },
];
