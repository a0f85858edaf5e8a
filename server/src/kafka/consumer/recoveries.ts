import { assuming } from '../../engine/assumptions';
import {
  eventsIn,
  handlerAround,
  isOnFailurePath,
  isRepeating,
  type FlowEvent,
  type EventOf,
  type Flow,
  type Handler,
  type Step,
  type StepOf,
} from '../../flow/flow';
import { nodesIn } from '../../ir/walk';
import { derivedTaint, hasContent, type AbstractLocation, type Taint } from '../../engine/taint';
import type { Value } from '../../engine/values';
import { purposeOf } from '../../engine/verbs';
import { contains } from '../../report/span';
import { memoizeWeak, memoizeWeakByKey } from '../../support/memo';
import { ofKind } from '../model/events';
import { locationsIn } from '../../flow/paths/lifetimes';
import { summaryOfStep } from '../../flow/paths/summary';
import { aftermathOf, exitsOf, stepsIn } from './aftermath';
import { covers, haveOneReceiver } from './record-parts';
import type { RecordState, PendingFailure } from './record-state';
import type { MachineContext } from './machine-context';

/** What the work that follows a caught failure means for it. */

const attemptIn = (around: readonly Step[] = [], { firstCaughtBy }: PendingFailure) =>
  around.find(
    (step): step is StepOf<'try'> => step.op === 'try' && step.handlers.some((each) => each === firstCaughtBy),
  );

/** The code refuses the record by an exception of its own, and the clause for that notes the refusal as a result. */
const isRefusal = memoizeWeakByKey(({ body }: StepOf<'try'>, handler: Handler | undefined): boolean => {
  if (!handler || handler.types.length === 0) return false;
  // A type with bases in sight is the workspace's own.
  const thrown = stepsIn(body).flatMap((step) => (step.op === 'throw' && step.types.length > 1 ? step : []));
  const isOwn = ({ name }: { name: string }) => {
    const throws = thrown.filter(({ types }) => types[0] === name);
    return throws.length > 0 && throws.every(({ rethrows }) => !rethrows);
  };
  return (
    handler.types.every(isOwn) &&
    nodesIn(handler.callContext.fn?.body?.()).some(
      (node) => node.kind === 'assign' && !node.operator && contains(handler.at, node.at),
    )
  );
});

/** The code has refused the record by an exception of its own, and the work goes on with that result. */
export function wasRefused({ around }: MachineContext, pendingFailure: PendingFailure): boolean {
  const attempt = pendingFailure.swallowedBy && attemptIn(around.get(pendingFailure.source as Step), pendingFailure);
  return assuming('refusal', attempt !== undefined && isRefusal(attempt, pendingFailure.firstCaughtBy));
}

/** It is given all that any write of the `try` is, and goes to the same place or to one that keeps it. */
function repeatsWork(context: MachineContext, { firstCaughtBy }: PendingFailure, event: EventOf<'call'>): boolean {
  const aftermath = aftermathOf(context);
  const attempt = aftermath.tryOf(firstCaughtBy);
  const events = attempt ? eventsIn(attempt.body).filter((each) => aftermath.isWrite(each)) : [];
  // A failing status stands for its call.
  const writes = events.flatMap((each) => ('call' in each && each.call ? { call: each.call } : []));
  const outer = (attempt && context.around.get(attempt)) ?? [];
  const isInLoop = context.around.get(event)?.some((step) => isRepeating(step) && !outer.includes(step)) === true;
  const keeps = (write: Pick<EventOf<'call'>, 'call'>) =>
    covers(event, write, isInLoop) && (purposeOf(event.call) === 'stores' || haveOneReceiver(event, write));
  return writes.length > 0 && writes.every(keeps);
}

/** The call has ended a thread that the event is no part of, and nothing asks how that thread ended. */
function diedUnnoticed({ around }: MachineContext, { source }: PendingFailure, event: FlowEvent): boolean {
  if (!('kind' in source) || source.kind !== 'call') return false;
  const task = around.get(source as Step)?.findLast((step) => step.op === 'start');
  if (!task || around.get(event)?.includes(task)) return false;
  return ![...around.keys()].some((step) => step.op === 'branch' && conditionOf(step.test)?.is === 'faulted');
}

/** Whether a write that follows a failure keeps the record: as a dead letter, or by doing the work another way. */
export function makesUpFor(
  context: MachineContext,
  pendingFailure: PendingFailure,
  event: FlowEvent,
  { facet }: Taint,
): boolean {
  const aftermath = aftermathOf(context);
  const { firstCaughtBy, swallowedBy, caughtAgainBy, isRecovering } = pendingFailure;
  const isKnownHere =
    isRecovering &&
    ((!firstCaughtBy && !diedUnnoticed(context, pendingFailure, event)) ||
      handlerAround(event, context.around.get(event)) !== undefined ||
      [firstCaughtBy, swallowedBy, caughtAgainBy].some((handler) => aftermath.decides(handler, event)));
  if (!isKnownHere && ![swallowedBy, caughtAgainBy].some((handler) => aftermath.followsOnlyFailure(handler, event)))
    return false;
  // A `commit()` or a `flush()` only finishes what other calls have written.
  const onlyFinishes = event.kind === 'call' && event.finishes && !hasContent(derivedTaint(event.call.args));
  if (onlyFinishes || aftermath.isQuestion(event)) return false;
  const isEnough =
    facet === 'whole' ||
    event.kind === 'send' ||
    (event.kind === 'call' && repeatsWork(context, pendingFailure, event));
  return assuming('deadLetter', isEnough);
}

/** Every collection that holds the record lives and dies inside the `try` that catches a failure of this event. */
export function discardsBuffer(
  { around, polled }: MachineContext,
  event: FlowEvent,
  { locations }: RecordState,
): boolean {
  const holders = locations.all.filter(({ location, relation }) => relation === 'held' && !polled.has(location));
  const attempt = around
    .get(event)
    ?.findLast((step): step is StepOf<'try'> => step.op === 'try' && step.handlers.length > 0);
  if (!attempt || holders.length === 0 || isOnFailurePath(event, around.get(event))) return false;
  return holders.every(({ location }) => confinedTo(attempt, around).has(location));
}

/** The collections that a `try` makes and alone uses. A `finally` or a catch clause further in may still save what one holds. */
const confinedTo = memoizeWeakByKey(
  (attempt: StepOf<'try'>, around: MachineContext['around']): ReadonlySet<AbstractLocation> => {
    const inside = new Set(stepsIn(attempt.body).filter((step) => !isOnFailurePath(step, around.get(step))));
    const usedElsewhere = new Set([...around.keys()].filter((step) => !inside.has(step)).flatMap(locationsIn));
    const made = ofKind(eventsIn(attempt.body), 'hold').filter(({ isCreation }) => isCreation);
    return new Set(made.map(({ location }) => location).filter((location) => !usedElsewhere.has(location)));
  },
);

const jumpsOut = (flow: Flow): boolean => exitsOf(flow).length > 0;

const polls = (loop: StepOf<'loop'>): boolean => summaryOfStep(loop).events.some(({ kind }) => kind === 'poll');

const conditionOf = (value: Value) => (value.kind === 'test' ? value.condition : undefined);

/** Whether a loop goes through a count or through elements, to their end. */
const runsToEnd = memoizeWeak(({ body }: StepOf<'loop'>): boolean => {
  const [head, ...rest] = body;
  const last = body.at(-1);
  // A loop over unseen elements has no head, and ends by a test that nothing decides.
  if (last?.op === 'branch' && !last.isLoopHead && last.then.length === 0 && conditionOf(last.test)?.is === 'unknown')
    return !jumpsOut(body.slice(0, -1));
  const test = head?.op === 'branch' ? conditionOf(head.test) : undefined;
  const limit = test?.is === 'not' ? conditionOf(test.of) : test;
  if (limit?.is !== 'spent') return false;
  const setsCounter = (step: Step) => step.op === 'set' && step.cell === limit.counter && step.isReset;
  return !jumpsOut(rest) && !stepsIn(rest).some(setsCounter);
});

/** Loops that no success ends do the work once for each round, and a later round makes up for no failure. */
export function runsFixedCount({ around }: MachineContext, pendingFailure: PendingFailure, event: FlowEvent): boolean {
  const attempt = attemptIn(around.get(event), pendingFailure);
  const loops = ((attempt && around.get(attempt)) ?? []).filter((step) => step.op === 'loop');
  const inner = loops.slice(loops.findLastIndex(polls) + 1);
  return inner.length > 0 && inner.every(runsToEnd);
}
