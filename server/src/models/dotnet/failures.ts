import type { FailureTable } from '../../engine/failures';
import { anyOf } from '../../engine/library/table';

export const failures: FailureTable = [
  { type: anyOf('Exception SystemException AggregateException'), catches: 'all' },
  {
    type: anyOf('OperationCanceledException TaskCanceledException ThreadAbortException ThreadInterruptedException'),
    catches: ['cancellation'],
  },
  {
    type: anyOf(
      '\\w*(Json|Format|Seriali[sz]ation|Deseriali[sz]ation|Pars(e|ing)|ProtocolBuffer|Avro|Xml|Malformed|Poison)\\w*Exception',
    ),
    catches: ['parse'],
  },
  // The consumer or the process is already gone.
  {
    type: anyOf('ObjectDisposedException AccessViolationException ChannelClosedException'),
    catches: [],
  },
];
