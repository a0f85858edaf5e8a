import type { FailureTable } from '../../engine/failures';
import { anyOf } from '../../engine/library/table';

export const failures: FailureTable = [
  { type: anyOf('Throwable Exception RuntimeException'), catches: 'all' },
  { type: anyOf('InterruptedException CancellationException'), catches: ['cancellation'] },
  { type: anyOf('ExecutionException CompletionException'), catches: ['work', 'parse', 'send'] },
  { type: anyOf('IOException'), catches: ['work', 'parse'] },
  {
    type: anyOf(
      '\\w*(Json|JSON|Jackson|Format|Seriali[sz]ation|Deseriali[sz]ation|Pars(e|ing)|ProtocolBuffer|Avro|JAXB|SAX|Malformed|Poison|Conversion|UnsupportedEncoding|ClassCast|NullPointer)\\w*Exception',
    ),
    catches: ['parse'],
  },
  // The process is already gone.
  {
    type: anyOf('\\w*Error RejectedExecutionException'),
    catches: [],
  },
];
