import type { SignalKind } from '../../engine/concurrency/signals';
import {
  anyOf,
  rows,
  type CallRole,
  type LibraryTable,
  type MemberRole,
  type TypeRole,
} from '../../engine/library/table';
import { COROUTINE } from '../../frontends/python/lower-functions';
import { policies } from './policies';
import { comprehensionMethod, comprehensionRoles } from '../../frontends/python/scope';

/** The parts of Python's library, and of its common packages, that shape a flow. */

const utilities = anyOf(
  'json orjson ujson math re time datetime date timedelta timezone uuid base64 hashlib hmac gzip zlib struct copy operator itertools functools ' +
    'traceback textwrap string statistics random decimal os\\.path path typing dataclasses inspect numpy np urllib\\.parse contextvars contextlib (py)?jq jmespath glom',
);

const memoryStreams = anyOf('StringIO BytesIO');
const asyncPackages = anyOf(
  '(asyncpg|aiohttp|motor|aioredis|redis\\.asyncio|aiomysql|asyncmy|aiopg|aiosqlite|aioboto3|aiobotocore|aiofiles|aio_pika|aiosmtplib|databases)(\\..*)?',
);
const asyncCommands =
  'execute(_?many)? fetch(row|val|_one|_all)? commit flush post put patch request (insert|update|replace|delete)_(one|many) bulk(_write)? ' +
  'index put_(item|object) publish send(_message)? write copy_records_to_table';

const calls = rows<CallRole>([
  ...comprehensionRoles.map((role) => [role, comprehensionMethod(role)] as const),
  ['waitsForFailure', 'exception'],
  ['log', 'print pprint a?(debug|info|warning|warn|error|exception|critical) log print_exc log_\\w+'],
  [
    'log',
    'inc dec observe labels set_(custom_)?attribute set_status set_tag record_exception capture_(exception|message)',
  ],
  ['log', 'write flush', { on: anyOf('stdout stderr') }],
  ['log', 'echo secho', { on: anyOf('click typer') }],
  ['runsCallback', 'with_transaction run_in_transaction run_transaction execute_(read|write) run_sync'],
  ['startsThread', 'start', { survivesFailure: true }],
  ['waitsOrThrows', 'result get', { limit: 0 }],
  ['newPromise', 'create_future'],
  ['signals', 'set set_result release task_done'],
  ['signalsFailure', 'set_exception'],
  ['resets', 'clear'],
  ['outlasts', 'join wait', { limit: 0 }],
  ['outlasts', 'acquire'],
  ['asksIfEnded', 'done ready is_set'],
  ['asksIfRunning', 'is_alive running'],
  ['exit', '_exit abort', { on: anyOf('os') }],
  ['kills', 'kill', { on: anyOf('os') }],
  ['rethrow', 'reraise raise_from', { on: anyOf('six') }],
  ['deletesFile', 'remove unlink rmtree rmdir', { on: anyOf('os shutil') }],
  ['random', 'uuid[147] token_(hex|urlsafe) getpid'],
  ['random', 'randint random randrange choices? getrandbits', { on: anyOf('random secrets') }],
  ['random', 'time time_ns now utcnow', { on: anyOf('time datetime') }],
  ['upperCase', 'upper'],
  ['lowerCase', 'lower casefold'],
  ['replaceText', 'replace'],
  ['same', 'strip encode get_secret_value'],

  ['fillsMemory', 'save(fig)? dump to_(csv|parquet|excel) write_table', { into: memoryStreams }],
  ['gather', 'write', { on: memoryStreams }],
  ['gathered', 'getvalue', { on: memoryStreams }],
  ['add', 'append appendleft add insert put put_nowait'],
  ['addAll', 'extend update'],
  ['clear', 'clear'],
  ['remove', 'remove discard'],
  ['take', 'pop popleft get get_nowait'],
  ['copy', 'copy'],
  ['reversed', 'reverse'],
  ['inspect', '.*'],
  ['resolve', 'resolve get'],

  [
    'parse',
    'loads load (safe|full)_load fromstring unpackb literal_eval b64decode decompress schemaless_reader fromisoformat strptime',
  ],
  [
    'parse',
    'model_validate(_json)? parse_(obj|raw) validate_(json|python) from_(json|dict|bytes) (Parse|Merge)?FromString deseriali[sz]e\\w*',
  ],
  ['parse', '\\w*decode', { ifUsed: true }],
  ['parse', 'open', { from: anyOf('PIL(\\..*)?') }],
  ['pure', '.*', { on: utilities }],
  ['pure', '__contains__ (Copy|Merge)From dispose acquire task_done is_set done raise_for_status'],
  ['pure', 'close aclose rollback release cancel', { unlessGivenItem: true }],
  // Without `await`, these only make a coroutine.
  ['task', asyncCommands, { from: asyncPackages, ifDropped: true }],
  [
    'task',
    asyncCommands,
    { on: anyOf('Async(Client|Session|Connection|Cursor|Elasticsearch|MongoClient)'), ifDropped: true },
  ],
  // These only queue what they are given, and a caller that drops the future never learns more.
  ['worksInBackground', 'publish', { on: anyOf('PublisherClient'), ifDropped: true }],
  ['worksInBackground', 'execute_async', { from: anyOf('cassandra(\\..*)?'), ifDropped: true }],
  // BigQuery returns the rows that it refuses. So do the bulk helpers, once they are told not to raise.
  ['returnsFailures', 'insert_rows_(json|from_dataframe)', { ifUnread: true }],
  ['returnsFailures', 'insert_rows', { from: anyOf('google(\\..*)?'), ifUnread: true }],
  ['returnsFailures', '(async_)?bulk', { ifFalse: 'raise_on_error', ifUnread: true }],
  ['finish', 'commit flush'],
  ['addUnsaved', 'add add_all merge'],
  ['addUnsaved', 'write writelines', { on: anyOf('TextIOWrapper'), needsFlush: true }],
  [
    'pure',
    'get keys values items dumps? packb dict json model_dump(_json)? to_\\w+ as_\\w+ is_\\w+ has_\\w+ seriali[sz]e\\w* SerializeToString format join split ' +
      'replace lower upper startswith endswith isoformat strftime timestamp total_seconds sub (full)?match findall (hex)?digest encode validate\\w* cursor where order_by limit on_conflict_do_\\w+ on_duplicate_key_update',
    { ifUsed: true },
  ],
]);

const members = rows<MemberRole>([['same', 'value']]);

const types = rows<TypeRole>([
  ['list', '[lL]ist [sS]et [dD]eque Sequence'],
  ['map', '[dD]ict defaultdict DefaultDict OrderedDict (Mutable)?Mapping'],
  ['queue', '(Simple|Lifo|Priority|Joinable)?Queue'],
  ['task', `${COROUTINE} Awaitable Future Task`],
  ['delegate', 'Callable'],
]);

const signals = rows<SignalKind>([
  ['once', 'Event'],
  ['once', 'Future', { isTask: true }],
  ['counter', '(Lifo|Priority|Joinable)?Queue'],
  ['permits', '(Bounded)?Semaphore', { count: 1 }],
]);

export const library: LibraryTable = {
  calls,
  members,
  types,
  policies,
  signals,
  observers: anyOf(
    'logging loguru structlog prometheus_client statsd sentry_sdk opentelemetry rich tqdm _*(log|LOG) \\w*([lL]ogger|LOGGER) \\w*([mM]etrics|[tT]racer)',
  ),
  // Nothing in a name says that a call gives a coroutine.
  asynchronous: /(?!)/,
  timeouts: ['TimeoutError'],
  token: 'an interrupt',
  cancellation: 'KeyboardInterrupt',
  runMethods: ['run'],
  pair: ['0', '1'],
  resultOf: () => undefined,
};
