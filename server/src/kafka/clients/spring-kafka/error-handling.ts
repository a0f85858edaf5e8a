import { isWork } from '../../model/events';
import type { FailurePolicy } from '../../model/hosted/behaviour';
import { isBefore, type Version } from '../../../frontends/java/build-files';
import { functionIn } from '../../../models/jvm/jdk/objects';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { visitSteps, type Flow, type Step } from '../../../flow/flow';
import { lastName, nodesIn } from '../../../ir/walk';
import { isNull, Obj, objectsOf, primitiveOf, type Closure, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import type { Container } from './container';
import { given, type Wiring } from './wiring';

/** What Spring's error handlers do with a record whose listener throws. */

/** Set on an error handler that the code tells not to retry some failures. */
export const NOT_RETRYABLE = 'hasNotRetryable';

/** It is read again until it succeeds, or is put somewhere safe, or the container stops. */
export const keep: FailurePolicy = { does: 'retry' };
const DEFAULT_ATTEMPTS = 10;
const ENDLESS = 2 ** 31 - 1;
const handlerMethods = ['handleOne', 'handleRecord', 'handleRemaining', 'handleBatch', 'handle', 'recover'];
const haltingCalls = /^(?:seek|stop|exit|pause)/;
const broadFailures = /^(?:Throwable|(?:Runtime|Execution)?Exception)$/;

export const defaultPolicy = (version: Version | undefined): FailurePolicy => ({
  does: 'giveUp',
  attempts: isBefore(version, 2, 5) ? 1 : DEFAULT_ATTEMPTS,
});

const isKeeping = (step: Step): boolean => step.op === 'throw' || (step.op === 'event' && isWork(step));

/** For each step that throws or writes the record, whether a catch clause around it lets its failure pass in silence. */
function keepingsIn(flow: Flow): { readonly isSwallowed: boolean }[] {
  const found: { isSwallowed: boolean }[] = [];
  visitSteps(flow, (step, around) => {
    const swallows = (outer: Step, depth: number) =>
      outer.op === 'try' &&
      outer.body.includes(around[depth + 1] ?? step) &&
      outer.handlers.some(
        ({ types, body }) =>
          types.some(({ name }) => broadFailures.test(name)) && !keepingsIn(body).some((each) => !each.isSwallowed),
      );
    if (isKeeping(step)) found.push({ isSwallowed: around.some(swallows) });
  });
  return found;
}

/** Whether the user's function does more with a failed record than log it, and lets it be known when that fails. */
export function keepsRecord(ev: Evaluator, fn: Closure, at: Span): boolean {
  const record = new Obj({ at, taint: { locations: [ev.locationAt(at, 'failed')], facet: 'whole', isItem: true } });
  const failure = new Obj({ at, isCaughtFailure: true });
  const args = (fn.fns[0]?.params ?? []).map(({ type, name }) =>
    /Exception|Throwable/.test(type?.name ?? '') || /^(?:e|ex|thrown\w*|exception)$/.test(name) ? failure : record,
  );
  const keepings = keepingsIn(ev.maybe(() => ev.callBack(fn, args, at)).flow);
  const calls = nodesIn(fn.fns[0]?.body?.()).flatMap((node) => (node.kind === 'call' && lastName(node.callee)) || []);
  if (calls.some((name) => haltingCalls.test(name))) return true;
  return keepings.length > 0
    ? keepings.some(({ isSwallowed }) => !isSwallowed)
    : calls.some((name) => name.startsWith('send'));
}

/** Infinity where it never stops; undefined where the code does not show when it does. */
function attemptsOf(wiring: Wiring, backOff: Value): number | undefined {
  const creation = wiring.creationOf(backOff);
  const [object] = objectsOf(backOff);
  const set = given(object, 'maxAttempts');
  const retries =
    creation?.name === 'FixedBackOff'
      ? (set ?? creation.args[1])
      : creation?.name.endsWith('MaxRetries')
        ? creation.args[0]
        : set;
  const count = primitiveOf(retries ?? backOff);
  if (typeof count === 'number')
    return count >= ENDLESS || count < 0 ? Infinity : count + Number(retries !== undefined);
  return creation && !retries && !given(object, 'maxElapsedTime') ? Infinity : undefined;
}

const isBackOff = (wiring: Wiring, value: Value) =>
  typeof primitiveOf(value) === 'number' ||
  (wiring.creationOf(value)?.name ?? objectsOf(value)[0]?.type?.name ?? '').includes('BackOff');

const springHandlers =
  /^(?:Default|SeekToCurrent|Recovering|Retrying|Common|Logging|Batch|Container|Conditional|Fallback|Kafka|Failed)/;

/** An error handler from a library outside the workspace may as well skip the record. */
export function doubtIfUnseen(
  wiring: Wiring,
  { errorHandler: handler, isFromLibrary }: Pick<Container, 'errorHandler' | 'isFromLibrary'>,
  at: Span,
): void {
  if (!handler && isFromLibrary) wiring.ev.doubt(at, { reason: 'policy', subject: 'of its container factory' });
  if (!handler || functionIn(wiring.ev, handler, ...handlerMethods)) return;
  const [object] = objectsOf(handler);
  const name = wiring.creationOf(handler)?.name;
  if (!object || object.decl || (name !== undefined && springHandlers.test(name))) return;
  wiring.ev.doubt(at, { reason: 'policy', subject: object.unseen ?? object.type?.name ?? 'of its error handler' });
}

/** Nothing is held against a handler that cannot be seen: that is a doubt. */
export function policyOf(wiring: Wiring, handler: Value, at: Span, isBatch = false): FailurePolicy {
  const { ev } = wiring;
  const creation = wiring.creationOf(handler);
  const own = functionIn(ev, handler, ...handlerMethods);
  if (!creation) return own && !keepsRecord(ev, own, at) ? { does: 'skip', at: own.fns[0]?.at } : keep;
  const { name, args } = creation;
  if (name.includes('Logging')) return { does: 'skip', at: creation.at };
  const part = name.includes('Mixed') ? args[Number(isBatch)] : name.includes('Delegating') ? args[0] : undefined;
  if (part) return policyOf(wiring, part, at, isBatch);
  if (!/^(?:Default|SeekToCurrentE|Recovering|Retrying)/.test(name) || (own && keepsRecord(ev, own, at))) return keep;

  const backOff = args.find((arg) => isBackOff(wiring, arg));
  // Where there is one it comes first. What follows the back-off only says how to wait.
  const [recoverer] = args.slice(0, 1).filter((arg) => arg !== backOff && !isNull(arg));
  const recovery = wiring.creationOf(recoverer) ? undefined : functionIn(ev, recoverer, 'accept');
  const ignoresFailedSend = primitiveOf(given(objectsOf(recoverer)[0], 'failIfSendResultIsError')) === false;
  if (recoverer && !ignoresFailedSend && (!recovery || keepsRecord(ev, recovery, at))) return keep;
  const attempts = backOff ? attemptsOf(wiring, backOff) : DEFAULT_ATTEMPTS;
  if (attempts !== Infinity) return { does: 'giveUp', attempts, at: creation.at };
  // A failure that is classed as not retryable is recovered at once, however long the back-off.
  return given(objectsOf(handler)[0], NOT_RETRYABLE) ? { does: 'giveUp', attempts: 1, at: creation.at } : keep;
}
