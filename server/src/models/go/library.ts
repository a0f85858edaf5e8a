import type { SignalKind } from '../../engine/concurrency/signals';
import type { FailureTable } from '../../engine/failures';
import { anyOf, rows, type CallRole, type LibraryTable, type TypeRole } from '../../engine/library/table';
import { policies } from './policies';
import { resultType } from '../../frontends/go/types';

/** The parts of Go's standard library and its common packages that shape a flow. */

const utilities = anyOf(
  'strings strconv bytes fmt math time sort slices maps unicode utf8 path filepath regexp reflect url hex base64 binary ' +
    'sha1 sha256 sha512 md5 fnv crc32 hmac atomic runtime debug errors uuid decimal big cmp lo primitive timestamppb ' +
    'pgtype options metadata gjson cast aws Mutex RWMutex Ticker Timer Time Duration Builder Buffer',
);

const decoders = 'Unmarshal\\w* Decode Deseriali[sz]eInto';

export const buffers = anyOf('Builder Buffer');
const bufferingPackages = anyOf('bufio encoding/csv');

const calls = rows<CallRole>([
  [
    'log',
    '(Print|Fprint|Log|Trace|Debug|Info|Warn|Warning|Error)(f|ln|w|S|Context|Ctx|Attrs)? Msgf? With(Fields?|Error)',
  ],
  [
    'log',
    'Inc Dec Observe WithLabelValues SetAttributes RecordError SetStatus AddEvent Capture(Exception|Message) Extract Inject',
  ],
  ['runsCallback', '(With|RunIn|In|Exec|Execute)?(Transaction|Tx) Begin(Tx)?Func'],
  ['runsCallback', 'Do', { on: anyOf('Once') }],
  ['runsCallback', 'Execute', { on: anyOf('CircuitBreaker') }],
  ['makes', 'NewWeighted', { on: anyOf('semaphore'), type: 'Weighted' }],
  ['signals', 'Done Release'],
  ['announces', 'Add'],
  ['outlasts', 'Wait', { on: anyOf('WaitGroup') }],
  ['outlasts', 'Acquire', { amount: 1 }],
  ['waits', '(Stop(And)?)?Wait'],
  ['sleep', 'Sleep', { on: anyOf('time') }],
  ['deletesFile', 'Remove(All)?', { on: anyOf('os') }],
  ['environment', 'Getenv LookupEnv'],
  ['random', 'New(String|Random|UUID|V[147])? Make', { on: anyOf('uuid ksuid xid ulid') }],
  ['random', '.*', { on: anyOf('rand') }],
  ['random', 'Now', { on: anyOf('time') }],
  ['convert', 'ParseBool Atoi Parse(Int|Uint)', { on: anyOf('strconv') }],
  [
    'parse',
    'Unmarshal\\w* Decode(String)? Deseriali[sz]e\\w* (Must)?Parse\\w* Atoi NativeFrom\\w+ ObjectIDFromHex NewFromString',
  ],
  ['parse', 'Struct(Ctx)? Validate\\w*'],
  ['parse', 'From(String|Bytes)', { on: anyOf('uuid ksuid xid ulid') }],
  ['gather', 'Write(String|Byte|Rune)?', { on: buffers }],
  ['gathered', 'String Bytes', { on: buffers }],
  ['clear', 'Reset', { on: buffers }],
  ['stage', 'Write(String|Byte|Rune)?', { on: buffers }],
  ['makes', 'NewWriter(Size)?', { from: bufferingPackages, type: 'BufferedWriter' }],
  ['addUnsaved', 'Write(String)?', { on: anyOf('BufferedWriter'), needsFlush: true }],
  ['addUnsaved', 'Write(String)?', { from: bufferingPackages }],
  ['worksInBackground', 'Write(Point|Record)', { on: anyOf('WriteAPI') }],
  ['worksInBackground', 'Add', { on: anyOf('BulkIndexer BulkProcessor') }],
  ['outlasts', 'Flush Close', { on: anyOf('WriteAPI BulkIndexer BulkProcessor') }],
  ['stage', 'Set Add', { on: anyOf('Header Values') }],
  ['stage', 'Queue'],
  ['pure', '.*', { on: utilities }],
  ['finish', 'Commit Flush'],
  ['pure', 'Put', { on: anyOf('Pool'), from: anyOf('sync') }],
  ['pure', 'R?(Lock|Unlock) Done End'],
  ['pure', 'Close Rollback Release Stop Reset', { unlessGivenItem: true }],
  [
    'pure',
    'Marshal\\w* Seriali[sz]e Encode\\w+ New\\w* To[A-Z]\\w* As[A-Z]\\w* Is[A-Z]\\w* Has[A-Z]\\w* With[A-Z]\\w* String Bytes Format ReadAll Where Model Table Collection ' +
      '(Less|Greater)Than(OrEqual)? Equals? Cmp Compare Before After Sub Mul Div',
    { ifUsed: true },
  ],
]);

export const library: LibraryTable = {
  calls,
  members: [],
  types: rows<TypeRole>([
    ['list', 'slice'],
    ['map', 'map'],
    ['queue', 'chan'],
    ['delegate', 'func'],
  ]),
  policies,
  signals: rows<SignalKind>([
    ['counter', 'WaitGroup'],
    ['permits', 'Weighted chan'],
  ]),
  observers: anyOf(
    '[a-z]?log \\w*[Ll]ogger \\w*Log[sx]? logging logrus zap zerolog logr logx log15 level color spew \\w*[Mm]etrics? ' +
      'prometheus promauto statsd\\w* otel attribute propagation baggage trace \\w*[Tt]racer tracing opentracing [Ss]pan sentry ' +
      '(Int64|Float64)?(Counter|Gauge|Histogram|Summary)(Vec)?',
  ),
  // Nothing in a name says that a call runs beside its caller.
  asynchronous: /(?!)/,
  token: 'Context',
  cancellation: 'Canceled',
  pair: ['Key', 'Value'],
  resultOf: ({ name, args }) => (name === 'func' ? resultType(args) : undefined),
};

/** Outside calls that are known to return an error, so that dropping their result ignores it. */
export const fallible = anyOf(
  '(Exec|NamedExec|Query|Insert|Update|Upsert|Replace|Delete|Put|Post|Write(File|Messages?)|Send|Publish|Upload|Bulk)\\w* Do Retry\\w* Save Create Commit Wait ' +
    '(With|RunIn)?Transaction RunInTx Begin(Tx)?Func',
);

export const redisClients = anyOf('(New)?(Cluster|Universal|Failover)?Client Cmdable');

/** Outside calls that fill the object whose address they are given. */
export const filling = anyOf(`${decoders} (Must)?(Process|Parse|Load|Read|Bind|Init)\\w* \\w+Var[PF]? S?[Ss]can\\w*`);

/** Those of them whose last argument is always the one that they fill. */
export const decoding = anyOf(decoders);

/** An error's type is its sentinel's name, where it has one. */
export const failures: FailureTable = [
  { type: anyOf('Canceled EOF ErrClosedPipe Err\\w*Closed\\w*'), catches: ['cancellation'], sparesDeadline: true },
  // The record is turned down for what it holds, which is no failure of the work.
  {
    type: /Invalid|Malformed|Validation|Unmarshal|Syntax|Decod|Pars[ei]|Poison|Skip|Ignore|Duplicate|Already|NotFound|NoRows|NoDocuments/,
    catches: ['parse'],
  },
  { type: /^panic$|^own /, catches: [] },
  { type: anyOf('DeadlineExceeded'), catches: ['cancellation'] },
  {
    type: anyOf('error'),
    catches: ['work', 'parse', 'cancellation', 'read', 'send', 'offset', 'abortable', 'retriable', 'fatal'],
  },
];
