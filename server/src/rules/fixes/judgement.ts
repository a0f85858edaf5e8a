import { callsTo } from '../../kafka/consumer/work-names';
import { catches } from '../../engine/failures';
import { eventsIn, handlerAround, isRepeating, type Handler, type Place, type Step } from '../../flow/flow';
import { nodesIn } from '../../ir/walk';
import type { ConsumerFacts } from '../facts';
import { effectsOf } from '../../kafka/effects';
import { isWork } from '../../kafka/model/events';
import { syntaxOf, throwsIn } from '../../kafka/reactions';
import { isCalledElsewhere } from './sharing';

/** Signs that a fix would overrule the author, so that a bulk run leaves it to a person. */

/** A comment such as `// Don't rethrow: the scan is logged anyway`. */
const explanation =
  /(?:\/\/|#).*\b(?:re-?(?:throw|raise)|on purpose|deliberate|intentional|allow|ignor|depend on|not (?:get |be )?retr)/i;

/** The clause itself throws, as opposed to a helper that it calls, which may catch that again. */
export function throwsOn(handler: Handler): boolean {
  const clause = syntaxOf(handler)?.clause;
  return clause ? nodesIn(clause.body).some(({ kind }) => kind === 'throw') : throwsIn(handler.body);
}

export const catchesOwnType = ({ application }: ConsumerFacts, { at, types }: Handler): boolean =>
  types.length > 0 && types.every((type) => application.index.resolve(type, at.file));

export function isDeliberate(facts: ConsumerFacts, handler: Handler): boolean {
  const { consumer, application } = facts;
  const { at, types, callContext, isOfValue } = handler;
  // A helper that returns a value either way has a fallback, on which its callers count.
  const { name = 'void', args = [] } = callContext.fn?.returns ?? {};
  const givesValue =
    !isOfValue && (args.some((arg) => arg.name !== 'void') || !/^(?:void|None|(?:Value)?Task|Promise)$/.test(name));
  const hasFallback = givesValue && callsTo(consumer, handler).length > 0;
  // As in `catch (AlreadyBooked) {…} catch (Exception) {…}`, and as a clause is that repairs what its one failure shows.
  const isBroad = types.every((type) => catches(application.failures, type.name, { class: 'work' }) === true);
  const isSingledOut =
    (syntaxOf(handler)?.attempt.catches.some((clause) => clause.at.start > at.start) ?? false) ||
    (!isBroad && eventsIn(handler.body).some(({ kind }) => kind === 'call'));
  // A function that cannot return the error would just end, with nobody to notice.
  const endsSilently = isOfValue === true && !callContext.fn?.returns;
  return (
    catchesOwnType(facts, handler) ||
    isSingledOut ||
    endsSilently ||
    hasFallback ||
    // It throws some failures on already, so the author has chosen which to keep.
    throwsIn(handler.body) ||
    explanation.test(application.text(at))
  );
}

/** The loop already goes at the pace of some other work. */
const waitsInEachRound = ({ consumer: { work, loop } }: ConsumerFacts, inner: Step): boolean =>
  work.some((event) => {
    const around = loop.around.get(event) ?? [];
    return around.includes(inner) && around.slice(around.indexOf(inner)).every(({ op }) => op !== 'start');
  });

/** A wait here would slow down other callers too, or come once for each of many rows. */
export function isCostlyWait(facts: ConsumerFacts, step: Step & Place): boolean {
  const { loop, poll } = facts.consumer;
  // Sends that nothing waits for share requests.
  const sends = eventsIn([step]).some(({ kind }) => kind === 'send');
  const isInnerLoop = (each: Step) =>
    isRepeating(each) &&
    !loop.around.get(poll)?.includes(each) &&
    !(each.op === 'each' && (each.isOverItems || each.isByPartition)) &&
    (sends || !waitsInEachRound(facts, each));
  const isShared = callsTo(facts.consumer, step).some(({ fn }) => fn && isCalledElsewhere(facts, fn));
  return isShared || (loop.around.get(step)?.some(isInnerLoop) ?? false);
}

/** In `catch (Exception) { Audit(record); DeadLetter(record); }`, a wait for `Audit` would let its failure skip the rest. */
export function precedesRecovery({ consumer: { loop } }: ConsumerFacts, step: Step): boolean {
  const clause = eventsIn(handlerAround(step, loop.around.get(step))?.body ?? []);
  const own = eventsIn([step]);
  return clause.slice(clause.findLastIndex((event) => own.includes(event)) + 1).some(isWork);
}

/** With a wait, the failure would reach a clause such as `catch (Exception) { Log(); break; }`, and nothing would restart the loop. */
export function endsLoopQuietly({ consumer: { loop, head }, application }: ConsumerFacts, step: Step): boolean {
  const around = loop.around.get(step) ?? [];
  const takesWork = ({ isImplicit, types }: Handler) =>
    !isImplicit &&
    (types.length === 0 || types.some(({ name }) => catches(application.failures, name, { class: 'work' }) === true));
  const handlerOf = (outer: Step, depth: number) =>
    outer.op === 'try' && outer.body.includes(around[depth + 1] ?? step) ? outer.handlers.find(takesWork) : undefined;
  const depth = around.findLastIndex(handlerOf);
  const handler = around[depth] && handlerOf(around[depth], depth);
  const outside = head ? around.slice(0, around.indexOf(head)) : [];
  if (!head || !handler || throwsOn(handler) || outside.some(isRepeating)) return false;
  const leavesLoop = (each: Step) =>
    each.op === 'jump' && outside.some((outer) => outer.op === 'block' && outer.label === each.label);
  return depth < outside.length || handler.body.some(leavesLoop);
}

/** Some of the work, such as a mail or a plain insert, is seen to do harm if a record is handled again. */
export const isHarmedByReplay = ({ consumer, application }: ConsumerFacts): boolean =>
  effectsOf(consumer, application).some(({ idempotency }) => idempotency === 'repeats');
