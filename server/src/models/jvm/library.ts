import type { SignalKind } from '../../engine/concurrency/signals';
import type { TypeRef } from '../../ir/ir';
import {
  anyOf,
  rows,
  type CallRole,
  type LibraryTable,
  type MemberRole,
  type Row,
  type RowText,
  type TypeRole,
} from '../../engine/library/table';
import { policies } from './policies';

/** The parts of the JDK and its common libraries that shape a flow. What a row cannot say is in jdk/. */

const futures = anyOf('CompletableFuture');
const utilities = anyOf(
  'String Math Objects Optional Arrays Collections Collectors Comparator Integer Long Double Float Short Boolean Character ' +
    'BigDecimal BigInteger UUID Instant Duration Date Local(Date|Time|DateTime) (Zoned|Offset)DateTime \\w*Date(Time)?Format(ter)? ' +
    'TimeUnit ChronoUnit Pattern Matcher Base64 Hex\\w* Charset StandardCharsets ByteBuffer Bytes Paths? URI URL(En|De)coder Class Enum ' +
    'System Runtime Thread ThreadLocal Random MessageDigest StringBuilder StringBuffer StringJoiner MessageFormat Atomic\\w+ LongAdder ' +
    '\\w*Lock Condition Semaphore CountDownLatch CyclicBarrier Phaser Stop[wW]atch RateLimiter Executors Assert(ions)? Preconditions Validate ' +
    '(String|Collection|Object|Array|Map|Number|Date|Bean|Exception|Digest)Utils? StrUtil Strings Lists Maps Sets Iterables',
);

const durations: Row<CallRole>[] = Object.entries({
  Millis: 1,
  Seconds: 1e3,
  Minutes: 6e4,
  Hours: 36e5,
  Days: 864e5,
}).map(([name, unit]) => ({ role: 'duration', name: anyOf(`of${name}`), on: anyOf('Duration'), unit }));

const executors =
  /Executor|Pool|Scheduler|CompletionService|^Thread(?:Builder)?$|^Timer$|^CompletableFuture$|executor|pool/;

/** Clients whose calls return before the work is done, though their names do not say so. */
const backgroundClients = Object.entries({
  '\\w+AsyncClient': '(?!close|flush|shutdown).*',
  'Bulk(Processor|Ingester)': 'add',
  BufferedMutator: 'mutate',
  KinesisProducer: 'addUserRecord',
  'Actor(Ref|Selection)': 'tell',
  AsyncEventBus: 'post',
  EventBus: 'send publish request(AndForget)?',
  'RingBuffer Disruptor': '(tryP|p)ublishEvents?',
  SubmissionPublisher: 'submit offer',
  'Vertx WorkerExecutor': 'executeBlocking',
});

const concurrency: RowText<CallRole>[] = [
  // A caller that keeps the result may wait for it in a way of that client's own.
  ...backgroundClients.map(
    ([type, names]) => ['worksInBackground', names, { on: anyOf(type), ifDropped: true }] as const,
  ),
  ['worksInBackground', 'publish', { from: anyOf('com.google.cloud.pubsub.v1'), ifDropped: true }],
  ['makes', 'new\\w+(Pool|Executor)', { on: anyOf('Executors'), type: 'ExecutorService' }],
  ['makes', 'ofVirtual ofPlatform', { type: 'ThreadBuilder' }],
  ['makes', 'name daemon priority', { on: anyOf('ThreadBuilder'), type: 'ThreadBuilder' }],
  ['startsThread', 'start', { survivesFailure: true }],
  [
    'submits',
    'execute submit(Listenable|Completable)? schedule (run|supply)Async startVirtualThread start',
    { on: executors },
  ],
  ['submits', 'submit'],
  ['races', 'anyOf', { on: futures }],
  ['signals', 'complete countDown release arrive(AndDeregister)?'],
  ['signalsFailure', 'completeExceptionally'],
  ['announces', 'register'],
  ['waits', 'join await', { limit: 0 }],
  ['waits', 'acquire(Uninterruptibly)?', { amount: 0 }],
  ['waits', 'tryAcquire', { amount: 0, givesUp: true }],
  ['triesPermit', 'tryLock tryAcquire', { on: anyOf('(Reentrant)?Lock RateLimiter') }],
  ['waits', 'arriveAndAwaitAdvance flush(Sync)? awaitClose'],
  ['outlasts', 'awaitTermination', { limit: 0 }],
  ['outlasts', 'close'],
  ['asksIfRunning', 'isAlive'],
  ['asksIfEnded', 'isTerminated'],
];

const calls = [
  ...durations,
  ...rows<CallRole>([
    ['printsUnchecked', 'print println printf', { on: anyOf('PrintWriter'), pairedWith: anyOf('checkError') }],
    ['log', 'print println printf format write flush', { on: anyOf('out err PrintStream') }],
    ['log', 'trace debug info warn warning error fatal severe fine printStackTrace println printf'],
    ['log', 'increment inc labels observe recordException'],
    ['log', 'record stop start update', { on: anyOf('Timer Sample') }],
    ['runsCallback', '(in|with|runIn|doIn|callIn|use)Transaction(Result)? transaction(Result)? withHandle useHandle'],
    ...concurrency,
    ['all', 'allOf', { on: futures }],
    ['completed', 'completedFuture completedStage', { on: futures }],
    ['faulted', 'failedFuture failedStage', { on: futures }],
    ['waitsOrThrows', 'get join getUninterruptibly actionGet', { limit: 0 }],
    ['waitsOrThrows', 'orTimeout', { limit: 0, isTask: true }],
    ['waitsForAll', 'getUnchecked getUninterruptibly getChecked', { on: anyOf('Futures Uninterruptibles') }],
    ['sleep', 'sleep'],
    ['exit', 'exit halt', { on: anyOf('System Runtime Exit') }],
    [
      'rethrow',
      'propagate rethrow\\w* sneakyThrow wrapAndThrow throwAs\\w+',
      { on: anyOf('Throwables Lombok Exceptions? \\w*(Exception|Reflection)Utils?') },
    ],
    ['deletesFile', 'delete(IfExists|Quietly|Directory|Recursively)? forceDelete'],
    ['register', 'set(Default)?UncaughtExceptionHandler'],
    ['environment', 'getenv getProperty', { on: anyOf('System') }],
    ['random', 'randomUUID random(Alpha\\w*|Numeric)'],
    [
      'random',
      'currentTimeMillis nanoTime now random next(Int|Long)',
      { on: anyOf('System Instant LocalDateTime Math \\w*Random') },
    ],
    [
      'listOf',
      'of singleton(List)? empty(List|Set) new(ArrayList|HashSet|KeySet)',
      { on: anyOf('(Immutable)?(List|Set) Stream Collections Lists Sets ConcurrentHashMap') },
    ],
    ['upperCase', 'toUpperCase'],
    ['lowerCase', 'toLowerCase'],
    ['replaceText', 'replace'],
    [
      'same',
      'stream parallelStream parallel sequential spliterator entrySet toCompletableFuture completable orTimeout toString trim toLowerCase toUpperCase name',
    ],

    ['add', 'add addFirst addLast offer offerLast push'],
    ['add', 'put', { on: anyOf('\\w*(Queue|Deque)') }],
    ['addAll', 'addAll'],
    ['put', 'put setProperty replace'],
    ['putMade', 'computeIfAbsent'],
    ['reversed', 'reversed'],
    ['fold', 'reduce'],
    ['findMethod', 'get(Declared)?Method'],
    ['invoke', 'invoke', { on: anyOf('Method') }],
    ['resolve', 'getInstance'],
    ['clear', 'clear'],
    ['remove', 'remove(All)?'],
    ['take', 'take poll pollFirst pop removeFirst next'],
    ['take', 'remove', { on: anyOf('\\w*(Queue|Deque)') }],
    ['head', 'limit', { pairedWith: anyOf('skip subList') }],
    ['head', 'subList', { hasStart: true, pairedWith: anyOf('skip subList') }],
    ['copy', 'iterator toList toArray sorted distinct limit skip subList clone'],
    ['map', 'map mapTo(Obj|Int|Long|Double)'],
    ['flatMap', 'flatMap'],
    ['filter', 'filter peek takeWhile dropWhile'],
    ['pick', 'findFirst findAny getFirst getLast first last element'],
    ['extreme', 'max'],
    ['lowest', 'min'],
    ['lookUp', 'get getOrDefault remove'],
    ['forEach', 'forEach forEachOrdered forEachRemaining'],
    ['any', 'hasNext'],
    ['testsEach', '(any|all|none)Match'],
    ['pure', 'reduce sum average summaryStatistics'],
    ['inspect', '.*'],

    ['convert', 'parse(Boolean|Int|Long) valueOf toString', { on: anyOf('Boolean Integer Long String') }],
    [
      'parse',
      'read(Value|Tree|Object) (convert|treeTo)Value fromJson\\w* deseriali[sz]e\\w* unmarshal parse([A-Z]\\w*)? fromByteBuffer decodeFrom\\w+',
    ],
    ['parse', 'read', { on: anyOf('ImageIO') }],
    // ANTLR names a parser and its methods after the grammar, so only its token stream tells it.
    ['parse', 'fromString', { on: anyOf('CharStreams') }],
    ['parse', '.*', { builtOn: anyOf('(Common|Buffered)TokenStream') }],
    ['parse', 'read', { on: anyOf('JsonPath (Document|Read)Context') }],
    ['isBlank', 'isBlank isEmpty isNullOrEmpty', { on: anyOf('StringUtils Strings') }],
    ['stage', 'add set(Bearer|Basic)Auth set', { on: anyOf('\\w*Headers headers') }],
    [
      'stage',
      'put set add append addProperty addValue',
      { on: anyOf('J(SON|son)(Object|Array) (Object|Array)Node Document Record GenericRecord \\w*ParameterSource') },
    ],
    [
      'fillsMemory',
      'save store convert marshal seriali[sz]e render export\\w* encode',
      { into: anyOf('ByteArrayOutputStream StringWriter') },
    ],
    ['pure', '.*', { on: utilities }],
    ['stage', '.*', { on: anyOf('PDPageContentStream Graphics(2D)?') }],
    ['pure', 'just justOrEmpty fromIterable', { on: anyOf('Mono Flux') }],
    ['finish', 'commit flush execute(Large)?Batch'],
    ['finish', 'execute executeUpdate executeQuery', { on: anyOf('\\w*Statement \\w*Query') }],
    ['addUnsaved', 'addBatch'],
    ['addUnsaved', 'write append', { on: anyOf('Buffered(Writer|OutputStream) FileWriter'), needsFlush: true }],
    ['pure', 'unlock shutdown(Now)? interrupt wait assert\\w+'],
    ['pure', 'close rollback cancel notify(All)?', { unlessGivenItem: true }],
    [
      'pure',
      'writeValueAs\\w+ valueToTree encodeTo\\w+ seriali[sz]e\\w* map convert\\w* to[A-Z]\\w* as[A-Z]\\w* is[A-Z]\\w* has[A-Z]\\w* of from valueOf get(Bytes|Class|Name|SimpleName|Message|Cause) ' +
        '(createF|f)rom[A-Z]\\w* prepare(Statement|Call) format(ted)? equals\\w* contentEquals compareTo\\w* matches concat (lastI|i)ndexOf contains\\w* startsWith endsWith replace\\w* split substring extract\\w*',
      { ifUsed: true },
    ],
  ]),
];

/** Java reads these through methods that take nothing. */
const members = rows<MemberRole>([
  ['size', 'size count length'],
  ['isEmpty', 'isEmpty'],
  ['values', 'values'],
  ['cancelled', 'isInterrupted interrupted'],
  ['isFinished', 'isDone'],
  ['failed', 'isCompletedExceptionally'],
]);

const types = rows<TypeRole>([
  [
    'list',
    'Array (Array|Linked|CopyOnWriteArray)?List Collection Iterable (Hash|LinkedHash|Tree|Sorted)?Set (Array|ConcurrentLinked)?Deque (Priority)?Queue Vector Stack BulkRequest',
  ],
  ['map', '(Hash|LinkedHash|Enum|Tree|Sorted|Concurrent|ConcurrentHash)?Map Properties Hashtable'],
  [
    'queue',
    '\\w*Blocking(Queue|Deque) ConcurrentLinkedQueue SynchronousQueue LinkedTransferQueue DelayQueue (Receive|Send)?Channel MutableSharedFlow',
  ],
  ['thread', 'Thread'],
  ['task', '(Completable|Listenable)?Future CompletionStage'],
  ['delegate', 'Runnable Callable Supplier (Bi)?(Function|Consumer|Predicate) UnaryOperator ExtensionFunction'],
]);

const signals = rows<SignalKind>([
  ['once', 'Completable(Future|Deferred)', { isTask: true }],
  ['latch', 'CountDownLatch'],
  ['counter', 'Phaser'],
  ['permits', 'Semaphore'],
]);

export const library: LibraryTable = {
  calls,
  members,
  types,
  policies,
  signals,
  observers: anyOf(
    '_?(log|logger|LOG|LOGGER) Log \\w*Logger LoggerFactory LogManager MDC ThreadContext \\w*(Metrics|MetricsService|Telemetry|Tracer|Tracing) ' +
      'Counter Gauge Histogram Meter Sensor DistributionSummary Met(er|ric)Registry Span NewRelic Sentry \\w*StatsDClient',
  ),
  lazy: {
    operators: anyOf('map(To\\w+)? flatMap filter peek sorted distinct limit skip'),
    madeBy: ['stream', 'parallelStream'],
  },
  asynchronous: /[a-z]Async$/,
  method: 'Method',
  foldsFrom: 'first',
  timeouts: ['TimeoutException'],
  token: 'CancellationToken',
  cancellation: 'InterruptedException',
  runMethods: ['run', 'call'],
  isNamesake: ({ name, args, from = '' }) =>
    name === 'Consumer' ? args.length === 2 : name === 'Channel' && !from.startsWith('kotlinx.'),
  pair: ['key', 'value'],
  resultOf: ({ name, args }: TypeRef) => (/Function$|^Supplier$|^Callable$/.test(name) ? args.at(-1) : undefined),
};
