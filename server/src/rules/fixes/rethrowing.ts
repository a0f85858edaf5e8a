import { callsTo } from '../../kafka/consumer/work-names';
import { rowsOf } from '../../kafka/effects/notes';
import { ofKind } from '../../kafka/model/events';
import type { PendingFailure } from '../../kafka/consumer/record-state';
import { eventsIn, handlerAround, isOnFailurePath, type EventOf, type Handler, type Place } from '../../flow/flow';
import type { Intent } from '../../report/intent';
import type { TraceStep } from '../../report/finding';
import { spanKey } from '../../report/span';
import type { ConsumerFacts } from '../facts';
import { committingByHand } from './after-work';
import { isCalledElsewhere } from './sharing';

/** Which catch clauses stand between a failure and the end of the loop, and whether they may let it through. */

const MAX_NESTED_CATCHES = 4;

export interface Swallowers {
  /** Innermost first. Each would swallow the failure if those before it rethrew. */
  readonly handlers: readonly Handler[];
  /** What else it takes so that nothing passes the record once they all do. */
  readonly intents: readonly Intent[];
}

export function swallowersOf(
  facts: ConsumerFacts,
  { swallowedBy: first, firstCaughtBy }: PendingFailure,
): Swallowers | undefined {
  const { consumer } = facts;
  if (!first || consumer.run.hasGivenUp) return undefined;
  const handlers = new Map([[spanKey(first.at), first]]);
  for (let rounds = 1; rounds <= MAX_NESTED_CATCHES; rounds++) {
    const left = consumer
      .skipsAfterRethrowing(rounds)
      .filter(({ pendingFailure }) => pendingFailure.firstCaughtBy === firstCaughtBy);
    const skip = left.find(({ passing }) => passing.kind !== 'close');
    const intents = skip ? undefined : left.length > 0 ? committingByHand(facts) : [];
    if (!skip) return intents && { handlers: [...handlers.values()], intents };
    const next = skip.pendingFailure.swallowedBy;
    // A clause that waits is one that retries, which a rethrow would end.
    if (!next || handlers.has(spanKey(next.at)) || ofKind(eventsIn(next.body), 'wait').length > 0) return undefined;
    handlers.set(spanKey(next.at), next);
  }
  return undefined;
}

/** The steps at which these clauses catch a record that cannot be parsed. It fails every time, so it must not get out. */
export function unparsableIn(
  { consumer: { run, loop, client } }: ConsumerFacts,
  handlers: readonly Handler[],
): Place[] {
  // A framework that calls the user's listener has its own way past such a record.
  if (ofKind(loop.events, 'giveUp').length > 0 || client.profile.valueParameterOf) return [];
  const deserializes = client.origin.parts.valueSerializer !== undefined;
  const isParsing = ({ class: failure, source }: PendingFailure) =>
    failure === 'parse' || (failure === 'read' && deserializes) || ('kind' in source && source.kind === 'parse');
  return run.seen.skips.flatMap(({ pendingFailure }) =>
    isParsing(pendingFailure) && handlers.some(({ at }) => at === pendingFailure.swallowedBy?.at)
      ? pendingFailure.source
      : [],
  );
}

/** Rethrows all but a failure to parse, where the code parses JSON and nothing else. */
export function rethrowingUnlessUnparsable(facts: ConsumerFacts, handlers: readonly Handler[]): Intent[] | undefined {
  const { index } = facts.application;
  const readsJson = ({ call }: EventOf<'parse'>) =>
    rowsOf(call, index).some(({ role }) => role === 'fromJson') ||
    (call.receiverAt && index.source(call.receiverAt) === 'json');
  const isJson = (place: Place) =>
    ofKind(facts.consumer.loop.events, 'parse').some((event) => event === place && readsJson(event));
  if (!unparsableIn(facts, handlers).every(isJson)) return undefined;
  const sparing = handlers.filter((handler) => unparsableIn(facts, [handler]).length > 0);
  return rethrowingIn(facts, handlers)?.map((intent) => ({
    ...intent,
    sparesBadJson: sparing.some(({ at }) => at === intent.at),
  }));
}

/** An error handler to which no fix may send more failures, since each would cost good records too. */
export function lossyErrorHandler({ consumer, application }: ConsumerFacts): TraceStep | undefined {
  const at = consumer.client.profile.checks.handlerThatDropsPoll?.(application.index);
  return at && { at, note: 'this error handler does not seek back, so it drops the rest of the poll; mend it first' };
}

/** Undefined where a clause is in a helper that other code calls too, and counts on not to fail, or where more would be lost. */
export function rethrowingIn(facts: ConsumerFacts, handlers: readonly Handler[]): Intent[] | undefined {
  const isShared = (handler: Handler) =>
    callsTo(facts.consumer, handler).some(({ fn }) => fn && isCalledElsewhere(facts, fn));
  return handlers.some(isShared) || lossyErrorHandler(facts)
    ? undefined
    : handlers.map(({ at }) => ({ to: 'rethrow', at }));
}

/** Such a commit passes the record whatever a catch clause does about it. */
export const commitsInFinally = ({ consumer: { moves, loop } }: ConsumerFacts): boolean =>
  moves.some((move) => isOnFailurePath(move, loop.around.get(move)) && !handlerAround(move, loop.around.get(move)));
