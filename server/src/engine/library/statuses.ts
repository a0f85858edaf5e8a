import type { Span } from '../../report/span';
import { memoizeWeak } from '../../support/memo';
import { Cell } from '../cells';
import type { Evaluator } from '../evaluate/evaluator';
import type { Call } from '../extension';
import type { Flow, Step, CallContext } from '../../flow/flow';
import type { BinaryOperator, Expr } from '../../ir/ir';
import { lastName } from '../../ir/walk';
import { hasContent, type Taint } from '../taint';
import { literal, nothing, Obj, objectsOf, primitiveOf, type Value } from '../values';
import { purposeOf } from '../verbs';
import { anyOf } from './table';
import { mapChoice } from '../choices';

/**
 * A request may fail by its response's status, and throw nothing. Code that never looks at the status is trusted to
 * use a client that throws. Once it does look, the call can fail in that way, and the tests of the status tell the
 * paths apart, as those of any returned failure do.
 */

const requests =
  /^(?:post|put|patch|delete|get|head|send|request|fetch|do|exec|exchange|call|invoke|bulk|index|upload|urlopen)/i;
/** These give back what they have stored, whose fields say nothing of the call. */
const givesEntity = /^(?:save|persist|create|merge)/i;
const succeeded = anyOf('ok IsSuccessStatusCode [iI]sSuccessful is2xxSuccessful is_success IsSuccess');
const failed = anyOf('[iI]sError is_error is5xxServerError is_server_error hasFailures');
/** These speak of the call only after a write. After a look-up they may as well describe what was found. */
const written = anyOf('IsValid(Response)? [sS]uccess Succeeded acknowledged');
const notWritten = anyOf('IsFail(ure|ed) HasErrors?');
const failures = anyOf('[eE]rrors error');
const statuses = anyOf('(get)?[sS]tatus(_?[cC]ode(Value)?)? code');
const raisers = anyOf('EnsureSuccessStatusCode raise_for_status ThrowIfError');

const namedStatuses = new Map(
  Object.entries({
    200: 'OK',
    201: 'CREATED',
    202: 'ACCEPTED',
    204: 'NOCONTENT',
    300: 'MULTIPLECHOICES',
    400: 'BADREQUEST',
    404: 'NOTFOUND',
    409: 'CONFLICT',
    429: 'TOOMANYREQUESTS',
    500: 'INTERNALSERVERERROR',
    502: 'BADGATEWAY',
    503: 'SERVICEUNAVAILABLE',
    504: 'GATEWAYTIMEOUT',
  }).map(([code, name]) => [name, Number(code)]),
);

/** One call in the source, under one chain of callers. */
class Request {
  readonly outcome: Cell;
  readonly sites = { succeeded: { hasFailed: false }, failed: { hasFailed: true } };
  /** Where the code first looks at the status. */
  testedAt?: Span;
  /** For each evaluation so far, how to make the call fail. */
  readonly waiting: ((testedAt: Span) => void)[] = [];

  constructor(
    ev: Evaluator,
    readonly isWrite: boolean,
  ) {
    this.outcome = new Cell(ev.root);
  }

  /** One value for each way in which it can end. The call can fail from here on. */
  byOutcome(at: Span, whenSucceeded: Value, whenFailed: Value): Value {
    const testedAt = (this.testedAt ??= at);
    for (const fail of this.waiting.splice(0)) fail(testedAt);
    const options = [
      { site: this.sites.succeeded, value: whenSucceeded },
      { site: this.sites.failed, value: whenFailed },
    ];
    return { kind: 'choice', gate: this.outcome, options };
  }
}

const responses = new WeakMap<Obj, Request>();

function failing(
  { outcome: cell, sites }: Request,
  call: Call,
  taint: Taint,
  callContext: CallContext,
  testedAt: Span,
  remedy = 'throw when the status is a failure, or write the record to a dead-letter topic',
): Flow {
  const { at } = call;
  const set = (site: object): Step => ({ op: 'set', cell, site, isReset: true });
  const body: Flow = [{ op: 'event', kind: 'fail', at, callContext, call, taint }, set(sites.succeeded)];
  const handler = { at: testedAt, headAt: testedAt, callContext, types: [], remedy };
  const caught = { ...handler, isImplicit: true, isOfValue: true, body: [set(sites.failed)] };
  return [{ op: 'try', body, handlers: [caught], cleanup: [] }];
}

/** Leaves room after a call for the failure of its status, which is filled if the code turns out to look at that. */
export function noteResponse(ev: Evaluator, call: Call, response: Obj): void {
  const { taint } = response;
  if (!hasContent(taint) || call.use === 'dropped') return;
  const isWrite = (purposeOf(call) === 'stores' && !givesEntity.test(call.name)) || /^bulk/i.test(call.name);
  if (!isWrite && !requests.test(call.name)) return;
  const { callContext } = ev.frame;
  const request = callContext.stable(call.at, 'request', () => new Request(ev, isWrite));
  const room: Step = { op: 'block', label: request, body: [] };
  const fail = (testedAt: Span) =>
    void Object.assign(room, { body: failing(request, call, taint, callContext, testedAt) });
  if (request.testedAt) fail(request.testedAt);
  else request.waiting.push(fail);
  ev.emit(room);
  responses.set(response, request);
}

/** A call that tells of a failure only in its result, which nothing reads. */
export function failUnnoticed(ev: Evaluator, call: Call, taint: Taint): void {
  const { callContext } = ev.frame;
  const request = callContext.stable(call.at, 'request', () => new Request(ev, true));
  const remedy = 'read the errors that it returns, and throw or write the record to a dead-letter topic';
  for (const step of failing(request, call, taint, callContext, call.at, remedy)) ev.emit(step);
}

/** The request whose response a value is, or is read from, with the names on the way. */
function sourceOf(value: Value): { request: Request; names: string[] } | undefined {
  const names = [];
  for (let [link] = objectsOf(value); link?.taint?.isOutcome && names.length < 5;) {
    const request = responses.get(link);
    if (request) return { request, names };
    names.push(link.name ?? '');
    link = link.inputs ? objectsOf(link.inputs[0])[0] : link.parent;
  }
  return undefined;
}

/** For `ok` and `isError`, whether it is true after a success. Undefined for any other name. */
const meaningOf = memoizeWeak((read: Expr) => {
  const name = lastName(read) ?? '';
  if (succeeded.test(name) || failed.test(name)) return { isGood: succeeded.test(name), needsWrite: false };
  return written.test(name) || notWritten.test(name) ? { isGood: written.test(name), needsWrite: true } : undefined;
});

/** `response.ok`, once it has been read as `value`. */
export function asVerdict(value: Value, read: Expr): Value {
  const meaning = value.kind === 'object' || value.kind === 'choice' ? meaningOf(read) : undefined;
  if (!meaning) return value;
  return mapChoice(value, (option) => {
    const request = sourceOf(option)?.request;
    const fits = request && (request.isWrite || !meaning.needsWrite);
    return fits ? request.byOutcome(read.at, literal(meaning.isGood), literal(!meaning.isGood)) : option;
  });
}

/** `if (response.errors)`. Code that counts or lists them is not followed, and so is trusted. */
export function asTestForErrors(test: Value, at: Span): Value {
  const request = test.kind === 'object' && failures.test(test.name ?? '') ? sourceOf(test)?.request : undefined;
  return request?.isWrite ? request.byOutcome(at, literal(false), literal(true)) : test;
}

/** `404`, `HttpStatusCode.NotFound` and `http.StatusNotFound`. */
function statusIn(value: Value): number | undefined {
  const [primitive, [{ path = '' } = {}]] = [primitiveOf(value), objectsOf(value)];
  if (typeof primitive === 'number') return primitive;
  const name = /(?:http|codes).*\.(?:Status|SC_|HTTP_)?(\w+)$/i.exec(path)?.[1];
  return namedStatuses.get(name?.replaceAll('_', '').toUpperCase() ?? '');
}

type Compare = (left: Value, right: Value) => Value;

/** `response.status >= 500`. Undefined for any other comparison. */
export function compareStatus(
  operator: BinaryOperator,
  left: Value,
  right: Value,
  at: Span,
  compare: Compare,
): Value | undefined {
  const code = statusIn(right);
  const isStatus = (option: Value) => sourceOf(option)?.names.some((name) => statuses.test(name));
  if (code === undefined || !objectsOf(left).some(isStatus)) return undefined;
  // `status / 100 == 2`
  const limit = code < 10 ? code * 100 : code;
  const isEquality = operator === '==' || operator === '!=';
  const answerFor = (status: number) => compare(literal(status), literal(limit));
  const [good, bad] = [
    answerFor(isEquality && limit < 300 ? limit : 200),
    answerFor(isEquality && limit >= 500 ? limit : 500),
  ];
  if (limit < 200 || limit > 599) return undefined;
  return mapChoice(left, (option) => {
    const [request, madeUp] = [sourceOf(option)?.request, statusIn(option)];
    if (madeUp !== undefined) return answerFor(madeUp);
    if (request && primitiveOf(good) !== primitiveOf(bad)) return request.byOutcome(at, good, bad);
    // A status such as 404 is an answer, and no failure has it.
    return request?.testedAt ? request.byOutcome(at, compare(option, right), bad) : compare(option, right);
  });
}

/** `response.raise_for_status()`. Undefined for any other call. */
export function raiseForStatus(ev: Evaluator, { name, receiver, at }: Call): Value | undefined {
  const request = receiver && raisers.test(name) ? sourceOf(receiver)?.request : undefined;
  if (!request) return undefined;
  const raise = () => (
    ev.emit({ op: 'throw', types: [], rethrows: true, at, callContext: ev.frame.callContext }),
    false
  );
  ev.branch(request.byOutcome(at, literal(false), literal(true)), raise, () => true);
  return receiver ?? nothing;
}
