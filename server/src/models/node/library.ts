import {
  anyOf,
  rows,
  type CallRole,
  type LibraryTable,
  type MemberRole,
  type TypeRole,
} from '../../engine/library/table';
import { policies } from './policies';

/** The parts of JavaScript, Node and its common packages that shape a flow. */

/** Calls of common drivers that give a promise unless they are given a callback. */
export const givesPromise = anyOf(
  'fetch query (insert|update|delete|replace)(One|Many) createMany upsert bulk(Write|Create) find(One|ById)And\\w+ ' +
    '\\$(executeRaw|queryRaw|transaction)\\w* sendMail (write|append)File promise toPromise \\w+Async',
);

/** Those that do when their result is dropped or returned; where it is used, they are as often builders. */
export const mayGivePromise = anyOf(
  'save create insert update destroy execute exec index bulk post put patch request ' +
    'h[sS]et hmset set[eE]x incr(by|By)? hincrby [lr][pP]ush [szx][aA]dd send(E?[mM]ail|SMS|Sms)',
);

/** Clients on which every command does. */
export const remoteClients = anyOf('axios _?redis(Client)?');

export const logNames = anyOf('log info warn warning error debug trace fatal verbose silly log(Error|Info|Warn|Debug)');

const utilities = anyOf(
  'JSON Math Object String Number BigInt Date Buffer Symbol Reflect Intl URL URLSearchParams TextDecoder TextEncoder RegExp Long ' +
    'performance (node:)?(path|util|url|os|crypto|querystring|assert) lodash ramda moment(-timezone)? dayjs date-fns luxon uuid chalk ' +
    'class-transformer bson ObjectId',
);

const calls = rows<CallRole>([
  ['pure', '.*', { on: anyOf('Math'), ifUsed: true }],
  ['log', logNames.source],
  [
    'log',
    'inc dec observe labels startTimer timing gauge histogram setAttributes? setSpan setTag addEvent setStatus recordException capture(Exception|Message) track(Event|Metric|Exception|Trace)',
  ],
  ['log', 'write', { on: anyOf('stdout stderr') }],
  ['submits', 'add', { from: anyOf('p-queue') }],
  ['waits', 'onIdle', { from: anyOf('p-queue') }],
  ['runsCallback', '\\$?transaction (with|runIn|in)Transaction transactional tx runExclusive'],
  ['runsCallback', '.*', { from: anyOf('p-limit async-lock bottleneck') }],
  ['startsCallback', 'defer delay', { from: anyOf('lodash(-es)? underscore') }],
  ['exit', 'exit abort', { on: anyOf('process') }],
  ['kills', 'kill', { on: anyOf('process') }],
  ['races', 'race any', { on: anyOf('Promise [bB]luebird') }],
  ['all', 'all race any', { on: anyOf('Promise [bB]luebird') }],
  ['completed', 'resolve', { on: anyOf('Promise') }],
  ['faulted', 'reject', { on: anyOf('Promise') }],
  ['sleep', 'setTimeout wait', { on: anyOf('promises scheduler') }],
  ['sleep', 'sleep delay'],
  ['upperCase', 'toUpperCase'],
  ['lowerCase', 'toLowerCase'],
  ['replaceText', 'replaceAll'],
  ['same', 'bind toString valueOf trim'],

  ['add', 'push unshift add'],
  ['put', 'set'],
  ['clear', 'clear'],
  ['take', 'shift pop'],
  ['head', 'slice', { hasStart: true, pairedWith: anyOf('slice splice') }],
  ['copy', 'slice concat sort toSorted'],
  ['reversed', 'reverse toReversed'],
  ['resolve', 'resolve get'],
  ['chunk', 'chunks'],
  ['map', 'map'],
  ['flatMap', 'flatMap flat'],
  ['filter', 'filter'],
  ['pick', 'at find findLast'],
  ['lookUp', 'get'],
  ['forEach', 'forEach'],
  ['inspect', '.*'],

  [
    'parse',
    'parse(Async|Json|JSON|StringPromise)? (gunzip|inflate|unzip|brotliDecompress)Sync decode deseriali[sz]e\\w* from(Buffer|Binary|JSON) validate(Async|Sync|OrReject)?',
  ],
  ['parse', 'verify', { from: anyOf('jsonwebtoken') }],
  ['rethrow', 'fail', { from: anyOf('(node:)?assert(/strict)?') }],
  ['deletesFile', '(unlink|rm|rmdir|remove)(Sync)?', { from: anyOf('(node:)?fs(/promises|-extra)?') }],
  ['pure', '.*', { on: utilities }],
  ['pure', 'from of', { on: anyOf('Array') }],
  ['finish', 'commit(Transaction)? flush'],
  ['addUnsaved', 'persist'],
  ['pure', 'release rollback(Transaction)?', { unlessGivenItem: true }],
  // A stream takes what it is given into its buffer, and writes it out later.
  ['handOff', 'write push', { on: anyOf('WriteStream Writable Readable PassThrough Transform') }],
  ['handOff', 'write', { from: anyOf('(node:)?(fs|zlib)'), ifDropped: true }],
  ['emit', 'next', { on: anyOf('(Behavior|Replay)?Subject') }],
  ['emit', 'emit', { on: anyOf('EventEmitter2?') }],
  [
    'pure',
    'String Number BigInt Boolean Date parse(Int|Float) isNaN isFinite structuredClone (en|de)codeURI(Component)? atob btoa ' +
      'clear(Timeout|Interval|Immediate) bind toString unref off remove(All)?Listeners? encode safeParse',
  ],
  [
    'pure',
    '(to|is|has|as)[A-Z]\\w* format\\w* seriali[sz]e\\w* stringify plainTo\\w+ moment dayjs test match includes startsWith endsWith ' +
      'split join replace(All)? collection db model getRepository start(Span|Timer) extract child',
    { ifUsed: true },
  ],
]);

const random = rows<CallRole>([
  ['random', 'random(UUID|Bytes|Int)? uuid([vV][1467])? nanoid ulid cuid'],
  ['random', 'v[1467]', { on: anyOf('uuid') }],
  ['random', 'now', { on: anyOf('Date') }],
]);

const members = rows<MemberRole>([
  ['size', 'length size'],
  ['values', 'values'],
  ['cancelled', 'aborted'],
]);

const types = rows<TypeRole>([
  ['list', '(Readonly)?(Array|Set)'],
  ['map', '(Readonly)?Map'],
  ['task', 'Promise PromiseLike'],
  ['delegate', 'Function'],
]);

export const library: LibraryTable = {
  calls: [...random, ...calls],
  members,
  types,
  policies,
  signals: [],
  observers: anyOf(
    'console _?log \\w*[lL]ogger(Service)? winston pino bunyan log4js loglevel consola signale debug \\w*[mM]etrics(Service)? ' +
      'prom-client Gauge Histogram [sS]tats[dD] Sentry Span',
  ),
  asynchronous: /Async$/,
  token: 'AbortSignal',
  cancellation: 'AbortError',
  pair: ['0', '1'],
  resultOf: ({ name, args }) => (name === 'Function' ? args[0] : undefined),
};
