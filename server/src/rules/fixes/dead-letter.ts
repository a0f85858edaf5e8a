import {
  SUFFIX,
  type DeadLetterPhrases,
  type NamedRecord,
  type Setting,
} from '../../kafka/clients/dead-letters/phrases';
import type { PendingFailure } from '../../kafka/consumer/record-state';
import { ofKind } from '../../kafka/model/events';
import {
  isOnFailurePath,
  sideBySide,
  type FlowEvent,
  type Handler,
  type Place,
  type Step,
  type CallContext,
} from '../../flow/flow';
import type { Intent } from '../../report/intent';
import { nodesIn, summaryOf } from '../../ir/walk';
import type { Fix } from '../../report/finding';
import { contains, type Span } from '../../report/span';
import { fix, forJudgement, type ConsumerFacts } from '../facts';
import { syntaxOf } from '../../kafka/reactions';
import { isWorkedOffInRound, namesAtPoll } from './after-work';
import { deadLetterProducer } from './dead-letter-producer';
import { elementAt } from './record-names';
import { commitsInFinally, rethrowingIn, swallowersOf, unparsableIn } from './rethrowing';

/** The fix for a failure that is swallowed: retry the work, then write the record to a dead-letter topic and wait for that. */

export const BY_ERROR_HANDLER =
  'Retry, then write a dead letter from the container’s error handler, whose topic must exist';

interface RecordInView extends NamedRecord {
  /** The function in which the record has this name, and where that is declared. */
  readonly callContext: CallContext;
  readonly declaredAt: Span;
  readonly intents: readonly Intent[];
  /** The work is on all of `batch`, so each of its records gets a dead letter. */
  readonly isWholeBatch?: boolean;
}

/** What a new loop over the batch calls its records. */
const OF_BATCH = 'unhandled';

function batchInView(
  facts: ConsumerFacts,
  phrases: DeadLetterPhrases,
  setting: Omit<Setting, 'isAsync'>,
  { callContext: { chain } }: Place,
): RecordInView | undefined {
  const { poll } = facts.consumer;
  const callContext = phrases.inHandler
    ? chain.find((link) => !poll.callContext.chain.includes(link))
    : poll.callContext;
  const fn = callContext?.fn;
  if (!callContext || !fn || nodesIn(fn.body?.()).some((node) => 'name' in node && node.name === OF_BATCH))
    return undefined;
  const named = phrases.inHandler?.({ ...setting, isAsync: true }, fn, OF_BATCH);
  if (phrases.inHandler) return named && { ...named, callContext, declaredAt: fn.at, isWholeBatch: true };
  const names = namesAtPoll(facts);
  // In `for record in consumer.consume()`, the name is of one record.
  const isHeld =
    names && nodesIn(fn.body?.()).every((node) => node.kind !== 'each' || node.target.at !== names.declaredAt);
  return isHeld
    ? {
        record: OF_BATCH,
        batch: names.record,
        callContext,
        declaredAt: names.declaredAt,
        intents: [],
        isWholeBatch: true,
      }
    : undefined;
}

function recordInView(
  facts: ConsumerFacts,
  phrases: DeadLetterPhrases,
  setting: Omit<Setting, 'isAsync'>,
  source: Step,
): RecordInView | undefined {
  const { poll, loop } = facts.consumer;
  const each = loop.around
    .get(source)
    ?.findLast((step) => step.op === 'each' && step.isOverItems && !step.isByPartition);
  const element = each?.op === 'each' ? elementAt(each, each.callContext) : undefined;
  if (phrases.inHandler) {
    const callContext =
      'callContext' in source
        ? source.callContext.chain.find((link) => !poll.callContext.chain.includes(link))
        : undefined;
    const isOwnLoop = each?.op === 'each' && each.callContext === callContext && element !== undefined;
    const named =
      callContext?.fn && (isOwnLoop || !poll.isBatch)
        ? phrases.inHandler({ ...setting, isAsync: true }, callContext.fn, element)
        : undefined;
    return named && callContext?.fn && { ...named, callContext, declaredAt: isOwnLoop ? each.at : callContext.fn.at };
  }
  if (each?.op === 'each' && element)
    return { record: element, callContext: each.callContext, declaredAt: each.at, intents: [] };
  const names = poll.isBatch || poll.listener ? undefined : namesAtPoll(facts);
  return names && { record: names.record, callContext: poll.callContext, declaredAt: names.declaredAt, intents: [] };
}

/** What a dead letter takes at the place where a record is in view. Undefined where a record's work is not its own. */
function writingFor(facts: ConsumerFacts, { source }: PendingFailure) {
  const { consumer, application } = facts;
  const { client, poll, loop, run, moves } = consumer;
  const phrases = client.profile.phrases.deadLetters;
  const isForBatch =
    poll.isBatch && !loop.around.get(source as Step)?.some((step) => step.op === 'each' && step.isOverItems);
  const isPlain =
    [...run.seen.workedBuffers].every((hold) => isForBatch && (!hold.isExplicit || isWorkedOffInRound(facts, hold))) &&
    loop.handOffs.size === 0 &&
    moves.every(({ how }) => how !== 'transaction');
  if (!phrases || !isPlain || commitsInFinally(facts)) return undefined;
  const { receiverAt } = poll.call;
  const known = {
    consumer: client,
    receiver: receiverAt && application.text(receiverAt),
    text: (at: Span) => application.text(at),
    derive: application.index.modules.derive.bind(application.index.modules),
  };
  const view = isForBatch
    ? batchInView(facts, phrases, known, source)
    : recordInView(facts, phrases, known, source as Step);
  const fn = view?.callContext.fn;
  const isLoose = loop.around
    .get(source as Step)
    ?.some((step) => step.op === 'start' && step.id.droppedAt && !loop.around.get(poll)?.includes(step));
  // A generator gives its records to code that runs elsewhere.
  if (!view || isLoose || (fn && summaryOf(fn).yields)) return undefined;
  // The statements at the top of a file can wait too.
  const setting = {
    ...known,
    isAsync: fn?.isAsync === true || (fn !== undefined && fn === application.index.modules.module(fn.at.file)?.main),
  };
  const placeOf = (event: Pick<FlowEvent, 'at' | 'callContext'>) =>
    sideBySide({ at: view.declaredAt, callContext: view.callContext }, event)[1];
  const producer = deadLetterProducer(facts, phrases, setting, view.callContext, placeOf(source));
  if (!producer) return undefined;
  const [topic, other] = consumer.topics;
  const forOne = phrases.send(setting, producer.name, view, producer.intents.length > 0);
  const lines = isForBatch ? view.batch && phrases.forEach?.(setting, view.batch, view.record, forOne) : forOne;
  if (!lines) return undefined;
  const inHandler = (handler: Handler, isRetrying: boolean): Intent => ({
    to: 'giveUpWith',
    at: handler.at,
    lines,
    needs: view.declaredAt,
    needsType: isForBatch ? undefined : phrases.recordType?.(setting),
    moves: moves.filter((move) => contains(handler.at, placeOf(move))).map(placeOf),
    isRetrying,
    isInBatch: poll.isBatch && !isForBatch,
  });
  const where = `a dead letter ${isForBatch ? 'for each record of the batch ' : ''}to ${topic && !other ? topic : 'TOPIC'}${SUFFIX}, which must exist`;
  return { view, lines, placeOf, inHandler, where, intents: [...view.intents, ...producer.intents] };
}

/** The one type that a clause catches, as it is written. */
function failureOf({ application }: ConsumerFacts, handler: Handler): string | undefined {
  const [type, other] = syntaxOf(handler)?.clause.types ?? [];
  return type && !other
    ? new RegExp(`[\\w.]*\\b${type.name}\\b`).exec(application.text(handler.headAt))?.[0]
    : undefined;
}

/** For a failure that is swallowed at once. */
export function retryingThenDeadLetter(facts: ConsumerFacts, pendingFailure: PendingFailure, caveat: string): Fix[] {
  const { consumer } = facts;
  const swallowers = swallowersOf(facts, pendingFailure);
  if (!swallowers) return [];
  const { handlers } = swallowers;
  const [giveUp] = ofKind(consumer.loop.events, 'giveUp');
  if (giveUp) return fix(facts, BY_ERROR_HANDLER + caveat, rethrowingIn(facts, handlers), giveUp.keeping?.());

  const writing = writingFor(facts, pendingFailure);
  if (!writing) return [];
  const { view, lines, placeOf, where } = writing;
  const { around } = consumer.loop;
  const isInView = ({ callContext, at }: Handler) =>
    callContext === view.callContext &&
    at.start > view.declaredAt.start &&
    (view.callContext.fn?.at === view.declaredAt ||
      !consumer.poll.isBatch ||
      view.isWholeBatch === true ||
      contains(view.declaredAt, at));
  // A `try` around the call would not catch the errors that `insert_rows_json` returns.
  const isInResult = 'kind' in pendingFailure.source && pendingFailure.source.kind === 'fail';
  // A call whose error the code drops is a handler of its own. Other implicit ones are a library's.
  const isDroppedError = ({ isOfValue, at }: Handler) =>
    isOfValue === true && !isInResult && at === pendingFailure.source.at;
  const own = handlers.find((handler) => isInView(handler) && (!handler.isImplicit || isDroppedError(handler)));
  const others = handlers.filter((handler) => handler !== own);
  const outer = others.filter(({ callContext }) => view.callContext.chain.includes(callContext));
  if (unparsableIn(facts, outer).length > 0) return [];
  const needed = [writing.intents, rethrowingIn(facts, others), swallowers.intents];

  const isGuarded = (event: FlowEvent) =>
    !own ||
    own.isOfValue === true ||
    (around.get(event) ?? []).some(
      (step, depth, all) =>
        step.op === 'try' && step.handlers.includes(own) && step.body.includes(all[depth + 1] ?? event),
    );
  const isValue = handlers.some(({ isOfValue }) => isOfValue);
  const places = (
    isValue
      ? [pendingFailure.source]
      : consumer.work.filter(
          (event) =>
            isGuarded(event) &&
            event.callContext.chain.includes(view.callContext) &&
            !(event.callContext === view.callContext && isOnFailurePath(event, around.get(event))),
        )
  )
    .map(placeOf)
    .sort((a, b) => a.start - b.start);
  const [first, last] = [places[0], places.at(-1)];
  const retry = first && last && ({ to: 'retry', at: first, last, failure: own && failureOf(facts, own) } as const);
  const title = `Retry, then write ${where}${caveat}`;
  // A retry repeats the part of a batch that did get through, and its good records get dead letters too.
  const offer: typeof fix = (...given) => forJudgement(view.isWholeBatch === true, fix(...given));
  if (!own || own.isImplicit) return offer(facts, title, retry && { ...retry, instead: lines }, ...needed);
  const retrying = offer(facts, title, retry, writing.inHandler(own, false), ...needed);
  return retrying.length > 0 ? retrying : offer(facts, `Write ${where}`, writing.inHandler(own, false), ...needed);
}

/** For a failure that is swallowed after the code's own retries. */
export function deadLetterAfterRetries(facts: ConsumerFacts, pendingFailure: PendingFailure): Fix[] {
  const [handler, writing] = [pendingFailure.swallowedBy, writingFor(facts, pendingFailure)];
  if (!handler || handler.isImplicit || handler.callContext !== writing?.view.callContext) return [];
  const { poll, loop } = facts.consumer;
  // The clause may be the one that retries, or one that only the last failure reaches.
  const steps = loop.around.get(pendingFailure.source as Step) ?? [];
  const retryLoop = steps.findLast(
    (step) => step.op === 'loop' && step.callContext === handler.callContext && !loop.around.get(poll)?.includes(step),
  );
  const isLastClause = syntaxOf(handler)?.attempt.catches.some(
    ({ filter, at }) => filter && at.end <= handler.at.start,
  );
  const isRetrying = retryLoop?.op === 'loop' && contains(retryLoop.at, handler.at) && !isLastClause;
  return fix(
    facts,
    `After the last attempt, write ${writing.where}`,
    writing.inHandler(handler, isRetrying),
    writing.intents,
  );
}
