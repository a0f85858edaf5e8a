import type { SignalKind } from '../../engine/concurrency/signals';
import { typeRef, type TypeRef } from '../../ir/ir';
import {
  anyOf,
  rows,
  type CallRole,
  type LibraryTable,
  type MemberRole,
  type TypeRole,
} from '../../engine/library/table';
import { objectsOf, primitiveOf, type Value } from '../../engine/values';
import { durations } from './durations';
import { policies } from './policies';
import { cancelsItself } from './request-timeouts';

/** The parts of .NET and its common packages that shape a flow. */

const tasks = anyOf('Task ValueTask');
const immutableLists = anyOf('Immutable(List|Array)');
const utilities = anyOf(
  'string String Math Convert Encoding Path Regex Guid DateTime DateTimeOffset TimeSpan BitConverter Enum Uri Array Interlocked Volatile ' +
    'int long double decimal bool float Int32 Int64 Decimal Double Boolean Stopwatch Activator Type SHA256 MD5 Enumerable Tuple KeyValuePair ' +
    'Random StringBuilder JsonContent ArgumentNullException ArgumentException GC Unsafe HttpUtility WebUtility CultureInfo Buffer',
);

const builders = anyOf('StringBuilder StringWriter MemoryStream');
const subjects = anyOf('I?(Replay|Behavior)?Subject');

const calls = [
  ...durations,
  ...rows<CallRole>([
    [
      'addUnsaved',
      'Write(Line)?(Async)?',
      { on: anyOf('StreamWriter BufferedStream'), needsFlush: true, flushedBy: 'AutoFlush' },
    ],
    [
      'log',
      'Log Log(Trace|Debug|Information|Info|Warning|Warn|Error|Critical|Fatal|Exception)(Async)? Information Info Warning Warn Debug Verbose Fatal Error Trace (Debug|Info|Warn|Error|Fatal)Format',
    ],
    [
      'log',
      'Inc Dec Observe WithLabels Labels SetTag AddTag SetStatus RecordException Track(Event|Metric|Exception|Trace) WriteLine',
    ],
    ['discards', 'Forget (Safe)?FireAndForget\\w* Ignore'],
    [
      'runsCallback',
      '(Execute|Run|With)(In)?Transaction(Async)? InTransaction(Async)? GetOrCreate(Async)? GetOrSet(Async)?',
    ],
    ['runsCallback', 'Execute(Async)?', { on: anyOf('I?ExecutionStrategy') }],
    ['startsCallback', 'Post', { on: anyOf('SynchronizationContext') }],
    ['runsCallback', 'Send', { on: anyOf('SynchronizationContext') }],
    ['spawnNested', 'StartNew', { on: anyOf('Task TaskFactory') }],
    ['unwrap', 'Unwrap'],
    ['submits', 'Run StartNew QueueUserWorkItem UnsafeQueueUserWorkItem', { on: anyOf('Task TaskFactory ThreadPool') }],
    ['startsThread', 'Start', { on: anyOf('Thread Task') }],
    ['waitsForAll', 'WaitAll', { on: tasks, limit: 1 }],
    ['all', 'WhenAll', { on: tasks }],
    ['asTheyEnd', 'WhenEach', { on: tasks }],
    ['givesFirst', 'WhenAny', { on: tasks }],
    ['pure', 'WhenAny Yield', { on: tasks }],
    ['runsCallback', 'Invoke', { on: anyOf('Parallel') }],
    ['makes', 'CreateExecutionStrategy', { type: 'IExecutionStrategy' }],
    ['completed', 'FromResult', { on: tasks }],
    ['faulted', 'FromException FromCanceled', { on: tasks }],
    ['sleep', 'Delay Sleep', { on: anyOf('Task Thread') }],
    ['waits', 'Wait WaitOne Join', { limit: 0 }],
    ['waits', 'WaitAsync', { on: anyOf('SemaphoreSlim AsyncManualResetEvent'), limit: 0 }],
    ['triesPermit', 'TryEnter(Read|Write)?(Lock)?', { on: anyOf('Monitor Lock ReaderWriterLockSlim') }],
    ['waitsOrThrows', 'WaitAsync', { limit: 0, isTask: true }],
    ['block', 'GetResult WaitAndUnwrapException'],
    ['signals', '(Try)?SetResult Set Signal Release'],
    ['signalsFailure', '(Try)?Set(Exception|Canceled)'],
    ['resets', 'Reset'],
    ['announces', '(Try)?AddCount'],
    ['runBlocking', 'RunSync'],
    ['runBlocking', 'Run', { on: anyOf('AsyncContext JoinableTaskFactory') }],
    ['suppress', 'ConfigureAwait', { given: anyOf('SuppressThrowing') }],
    ['chain', 'ContinueWith', { given: anyOf('OnlyOnRanToCompletion NotOnFaulted') }],
    ['then', 'ContinueWith'],
    ['gathered', 'ToString ToArray', { on: builders }],
    [
      'same',
      'ConfigureAwait Get(Async)?Enumerator GetAwaiter AsTask Unwrap WaitAsync WithCancellation AsEnumerable AsReadOnly AsParallel ToAsyncEnumerable ToString Trim',
    ],
    ['pure', 'ConfigureAwait'],
    ['exit', 'Exit FailFast', { on: anyOf('Environment') }],
    ['cancel', 'StopApplication'],
    ['cancel', 'Cancel CancelAsync', { on: anyOf('CancellationTokenSource') }],
    ['deadline', 'CancelAfter'],
    ['checkCancelled', 'ThrowIfCancellationRequested'],
    ['rethrow', 'Throw', { on: anyOf('ExceptionDispatchInfo') }],
    ['rethrow', 'Throw(?!If)\\w+', { on: anyOf('ThrowHelper') }],
    ['deletesFile', 'Delete', { on: anyOf('File Directory') }],
    ['register', 'Register', { on: anyOf('CancellationToken') }],
    ['environment', 'GetEnvironmentVariable'],
    ['random', 'NewGuid CreateVersion7 NewUlid GetRandomFileName'],
    ['random', 'GetCurrentProcess', { on: anyOf('Process') }],
    ['random', 'Next NextInt64', { on: anyOf('Random') }],
    ['forEachAtOnce', 'ForEach ForEachAsync', { on: anyOf('Parallel') }],
    ['newQueue', 'CreateBounded CreateUnbounded', { on: anyOf('Channel') }],
    ['listOf', 'Empty Repeat', { on: anyOf('Array Enumerable') }],
    ['schedule', 'Enqueue Schedule ContinueJobWith', { on: anyOf('BackgroundJob IBackgroundJobClient(V2)?') }],
    ['task', 'Send Publish', { on: anyOf('IMediator ISender IPublisher IPublishEndpoint ISendEndpoint') }],
    ['fetch', '(First|Last|Single)(OrDefault)? Find Any Count ToList ToArray', { on: anyOf('DbSet \\w*DbContext') }],
    ['handOff', 'Tell'],
    ['handOff', 'BeginInvoke', { ifDropped: true }],
    [
      'handOff',
      '(String|Hash|List|Set|SortedSet|Stream|Key|Geo|HyperLogLog|Script)[A-Z]\\w+ Publish(Async)?',
      { given: anyOf('FireAndForget') },
    ],
    ['emit', 'OnNext', { on: subjects }],
    ['register', 'AsObservable', { on: subjects }],
    [
      'subscribe',
      'Subscribe SelectMany Select',
      { on: subjects, after: anyOf('ObserveOn Buffer Throttle Sample Delay') },
    ],
    ['gather', 'Append(Line|Format|Join)? Insert Write', { on: builders }],
    ['findMethod', 'GetMethod'],
    ['invoke', 'Invoke DynamicInvoke'],

    ['queueWork', 'Add TryAdd Enqueue WriteAsync TryWrite Post SendAsync'],
    ['changed', 'Add AddRange Clear', { on: immutableLists }],
    ['add', 'Add TryAdd Enqueue Push Write WriteAsync TryWrite Post SendAsync AddLast Insert'],
    ['addAll', 'AddRange UnionWith'],
    ['putMade', 'AddOrUpdate GetOrAdd'],
    ['reversed', 'Reverse'],
    ['fold', 'Aggregate'],
    ['clear', 'Clear'],
    ['remove', 'Remove ExceptWith'],
    ['take', 'Dequeue TryDequeue TryTake Pop TryPop ReadAsync TryRead Receive ReceiveAsync'],
    ['take', 'Take', { on: anyOf('BlockingCollection') }],
    ['head', 'Take', { pairedWith: anyOf('Skip RemoveRange') }],
    ['head', 'GetRange', { hasStart: true, pairedWith: anyOf('Skip GetRange RemoveRange') }],
    ['stream', 'ReadAllAsync GetConsumingEnumerable'],
    [
      'copy',
      'To(List|Array|HashSet|ImmutableList|ImmutableArray)(Async)? OrderBy(Descending)? ThenBy(Descending)? Distinct(By)? Concat Union Take Skip Cast OfType GetRange',
    ],
    ['chunk', 'Chunk Batch Buffer'],
    ['map', 'Select ConvertAll'],
    ['flatMap', 'SelectMany'],
    ['filter', 'Where FindAll TakeWhile SkipWhile Except Intersect'],
    ['group', 'GroupBy ToLookup'],
    ['toMap', 'To(Frozen|Immutable)?Dictionary'],
    ['pick', '(First|Last|Single|ElementAt)(OrDefault)? MaxBy MinBy Peek TryPeek Find'],
    ['extreme', 'Max'],
    ['lowest', 'Min'],
    ['lookUp', 'TryGetValue TryRemove GetValueOrDefault'],
    ['forEach', 'ForEach'],
    ['any', 'Any Exists'],
    ['every', 'All TrueForAll'],
    ['size', 'Count LongCount'],
    ['link', 'LinkTo'],
    ['inspect', '.*'],

    ['convert', 'Parse To(Boolean|Int32|Int64)', { on: anyOf('bool Boolean int Int32 long Int64 Enum Convert') }],
    [
      'parse',
      'Deseriali[sz]e.* Parse(From|Json|Exact)? FromJson.* ToObject FromBase64String ValidateAndThrow(Async)? Decompress(Async)?',
    ],
    ['parse', 'ReadToEnd(Async)?', { on: anyOf('StreamReader') }],
    // ANTLR names a parser and its methods after the grammar, so only its token stream tells it.
    ['parse', 'fromString', { on: anyOf('CharStreams') }],
    ['parse', '.*', { builtOn: anyOf('(Common|Buffered)TokenStream') }],
    ['parseInto', 'MergeFrom'],
    ['isBlank', 'IsNullOrEmpty IsNullOrWhiteSpace'],
    ['orElse', 'GetValueOrDefault'],
    ['stage', 'AddWithValue Append AppendLine AppendFormat TryAddWithoutValidation'],
    ['stage', 'Add(Json|Xml|String)?Body Add(Query)?Parameter AddUrlSegment AddHeader', { on: anyOf('RestRequest') }],
    ['stage', 'Add AddRange', { on: anyOf('Parameters Headers DynamicParameters Rows') }],
    ['upperCase', 'ToUpper(Invariant)?'],
    ['lowerCase', 'ToLower(Invariant)?'],
    ['replaceText', 'Replace'],
    ['joinTexts', 'Join', { on: anyOf('[Ss]tring') }],
    ['tuple', 'Create', { on: anyOf('Tuple') }],
    ['fillsMemory', '(Save(As\\w*)?|Write(To)?|Seriali[sz]e|Render|Export|Encode)(Async)?', { into: builders }],
    ['pure', '.*', { on: utilities }],
    ['pure', 'Add', { on: anyOf('\\w*Exception') }],
    ['finish', 'SaveChanges(Async)? Commit(Transaction)?(Async)? Flush(Async)? Complete(Async)? Save(Async)?'],
    ['addUnsaved', '(Add|AddRange|Update|UpdateRange|Remove|RemoveRange|Attach|Store|Insert)(Async)?'],
    ['pure', 'Dispose(Async)? Create(Async)?Scope (LockRelease|ReleaseLock)(Async)?'],
    ['pure', '(Release|Unlock)(Async)? Stop Close(Async)? Rollback(Async)?', { unlessGivenItem: true }],
    [
      'pure',
      'Seriali[sz]e.* Map Adapt To[A-Z].* As[A-Z].* Is[A-Z].* Has[A-Z].* Get(String|Bytes|Type|HashCode|Collection|Database|Property).* Try(Get|Parse).* Create(Command|Client|Logger|Instance|Batch) Make(Generic|Array)\\w+ (Create)?From[A-Z].* Format Equals Contains.* StartsWith EndsWith Replace Split Validate Extract',
      { ifUsed: true },
    ],
  ]),
];

const members = rows<MemberRole>([
  ['same', 'Value Reader Writer'],
  ['size', 'Count Length'],
  ['isEmpty', 'IsEmpty'],
  ['emptyList', 'Empty', { on: immutableLists }],
  ['elements', 'Rows'],
  ['keys', 'Keys'],
  ['promised', 'Task Completion'],
  ['values', 'Values'],
  ['hasValue', 'HasValue'],
  ['cancelled', 'IsCancellationRequested'],
  ['result', 'Result'],
  ['isFinished', 'IsCompleted'],
  ['succeeded', 'IsCompletedSuccessfully'],
  ['failed', 'IsFaulted'],
  ['failure', 'Exception'],
  ['finished', 'CompletedTask'],
  ['current', 'Current'],
  ['token', 'Token'],
  ['random', 'ProcessId TickCount(64)?', { on: anyOf('Environment') }],
  ['random', 'Now UtcNow', { on: anyOf('DateTime DateTimeOffset') }],
]);

const types = rows<TypeRole>([
  [
    'list',
    'Array I?(ReadOnly)?(List|Collection) IEnumerable (Hash|Sorted|I)Set Queue Stack LinkedList ConcurrentBag Immutable(List|Array) DataTable',
  ],
  ['map', 'I?(ReadOnly|Concurrent|Sorted|Immutable)?Dictionary SortedList'],
  ['queue', 'Channel ChannelWriter ChannelReader BlockingCollection ConcurrentQueue BufferBlock'],
  ['worker', 'ActionBlock'],
  ['timer', 'Timer'],
  ['thread', 'Thread'],
  ['lazy', 'Lazy'],
  ['task', 'Task ValueTask'],
  ['delegate', 'Func Action EventHandler Predicate ThreadStart ParameterizedThreadStart'],
  ['canceller', 'CancellationTokenSource'],
  ['box', 'OptionsWrapper StrongBox'],
  ['pair', 'KeyValuePair'],
]);

const signals = rows<SignalKind>([
  ['once', 'TaskCompletionSource ManualResetEvent(Slim)? AsyncManualResetEvent'],
  ['latch', 'CountdownEvent'],
  ['permits', 'Semaphore(Slim)? AutoResetEvent'],
]);

const option = (options: Value | undefined, name: string) => objectsOf(options)[0]?.field(name)?.read();

const queues: LibraryTable['queues'] = {
  offers: anyOf('TryWrite'),
  whenFull: ([limit]) => {
    if (!limit || objectsOf(limit)[0]?.type?.name === 'UnboundedChannelOptions') return undefined;
    return objectsOf(option(limit, 'FullMode'))[0]?.name?.startsWith('Drop') ? 'drops' : 'waits';
  },
  isParallel: ([, options]) => {
    const degree = option(options, 'MaxDegreeOfParallelism');
    return degree !== undefined && primitiveOf(degree) !== 1;
  },
};

export const library: LibraryTable = {
  calls,
  members,
  types,
  signals,
  queues,
  policies,
  observers: anyOf(
    'Console AnsiConsole Debug Trace I?Log \\w*Logger \\w*(Metrics|Telemetry|TelemetryClient|Tracer|Diagnostics|Instrumentation) ' +
      'I?(UpDown)?Counter I?Gauge I?Histogram Meter Activity(Source|TraceId|SpanId|Context)? LogContext ITestOutputHelper ' +
      'LogManager SentrySdk Baggage Propagators \\w*Propagator',
  ),
  lazy: {
    operators: anyOf('Select(Many)? Where (Take|Skip)(While)? (Order|Then)By(Descending)? Distinct Cast OfType'),
  },
  logMakers: anyOf('LoggerMessage'),
  asynchronous: /A[sS]ync$/,
  method: 'MethodInfo',
  foldsFrom: 'first',
  matches: anyOf('(Match|Switch)(Async)?'),
  timeouts: ['TimeoutException'],
  blockingWrapper: ['AggregateException', 'Exception'],
  cancelsItself,
  token: 'CancellationToken',
  cancellation: 'OperationCanceledException',
  pair: ['Key', 'Value'],
  resultOf: ({ name, args }: TypeRef) =>
    name === 'Func' ? args.at(-1) : name === 'Action' || name === 'EventHandler' ? typeRef('void') : undefined,
};
