import { assuming } from '../../program/assumptions';
import {
  actsIn,
  handlerAround,
  isOnFailurePath,
  isRepeating,
  type Act,
  type ActOf,
  type Flow,
  type Handler,
  type Step,
  type StepOf,
} from '../../program/flow';
import { nodesIn } from '../../program/ir-walk';
import { derivedTaint, hasContent, type Carrier, type Taint } from '../../program/taint';
import type { Value } from '../../program/values';
import { purposeOf } from '../../program/verbs';
import { contains } from '../../report/span';
import { perObject, perPair } from '../../support/memo';
import { ofKind } from '../model/acts';
import { carriersIn } from '../paths/lifetimes';
import { summaryOfStep } from '../paths/summary';
import { aftermathOf, exitsOf, stepsIn } from './aftermath';
import { covers, haveOneReceiver } from './record-parts';
import type { RecordState, Setback } from './record-state';
import type { Scene } from './scene';

/** What the work that follows a caught failure means for it. */

const attemptIn = (around: readonly Step[] = [], { firstCaughtBy }: Setback) =>
  around.find(
    (step): step is StepOf<'try'> => step.op === 'try' && step.handlers.some((each) => each === firstCaughtBy),
  );

/** The code refuses the record by an exception of its own, and the clause for that notes the refusal as a result. */
const isRefusal = perPair(({ body }: StepOf<'try'>, handler: Handler | undefined): boolean => {
  if (!handler || handler.types.length === 0) return false;
  // A type with bases in sight is the workspace's own.
  const thrown = stepsIn(body).flatMap((step) => (step.op === 'throw' && step.types.length > 1 ? step : []));
  const isOwn = ({ name }: { name: string }) => {
    const throws = thrown.filter(({ types }) => types[0] === name);
    return throws.length > 0 && throws.every(({ rethrows }) => !rethrows);
  };
  return (
    handler.types.every(isOwn) &&
    nodesIn(handler.trail.fn?.body?.()).some(
      (node) => node.kind === 'assign' && !node.operator && contains(handler.at, node.at),
    )
  );
});

/** The code has refused the record by an exception of its own, and the work goes on with that result. */
export function wasRefused({ around }: Scene, setback: Setback): boolean {
  const attempt = setback.swallowedBy && attemptIn(around.get(setback.source as Step), setback);
  return assuming('refusal', attempt !== undefined && isRefusal(attempt, setback.firstCaughtBy));
}

/** It is given all that any write of the `try` is, and goes to the same place or to one that keeps it. */
function repeatsWork(scene: Scene, { firstCaughtBy }: Setback, act: ActOf<'call'>): boolean {
  const aftermath = aftermathOf(scene);
  const attempt = aftermath.tryOf(firstCaughtBy);
  const acts = attempt ? actsIn(attempt.body).filter((each) => aftermath.isWrite(each)) : [];
  // A failing status stands for its call.
  const writes = acts.flatMap((each) => ('call' in each && each.call ? { call: each.call } : []));
  const outer = (attempt && scene.around.get(attempt)) ?? [];
  const isInLoop = scene.around.get(act)?.some((step) => isRepeating(step) && !outer.includes(step)) === true;
  const keeps = (write: Pick<ActOf<'call'>, 'call'>) =>
    covers(act, write, isInLoop) && (purposeOf(act.call) === 'stores' || haveOneReceiver(act, write));
  return writes.length > 0 && writes.every(keeps);
}

/** Whether a write that follows a failure keeps the record: as a dead letter, or by doing the work another way. */
export function makesUpFor(scene: Scene, setback: Setback, act: Act, { facet }: Taint): boolean {
  const aftermath = aftermathOf(scene);
  const { firstCaughtBy, swallowedBy, isRecovering } = setback;
  const isKnownHere =
    isRecovering &&
    (!firstCaughtBy ||
      handlerAround(act, scene.around.get(act)) !== undefined ||
      [firstCaughtBy, swallowedBy].some((handler) => aftermath.decides(handler, act)));
  if (!isKnownHere && !aftermath.followsOnlyFailure(swallowedBy, act)) return false;
  // A `commit()` or a `flush()` only finishes what other calls have written.
  const onlyFinishes = act.kind === 'call' && act.finishes && !hasContent(derivedTaint(act.call.args));
  if (onlyFinishes || aftermath.isQuestion(act)) return false;
  const isEnough =
    facet === 'whole' || act.kind === 'send' || (act.kind === 'call' && repeatsWork(scene, setback, act));
  return assuming('deadLetter', isEnough);
}

/** Every collection that holds the record lives and dies inside the `try` that catches a failure of this act. */
export function discardsBuffer({ around, polled }: Scene, act: Act, { carriers }: RecordState): boolean {
  const holders = carriers.all.filter(({ carrier, relation }) => relation === 'held' && !polled.has(carrier));
  const attempt = around
    .get(act)
    ?.findLast((step): step is StepOf<'try'> => step.op === 'try' && step.handlers.length > 0);
  if (!attempt || holders.length === 0 || isOnFailurePath(act, around.get(act))) return false;
  return holders.every(({ carrier }) => confinedTo(attempt, around).has(carrier));
}

/** The collections that a `try` makes and alone uses. A `finally` or a catch clause further in may still save what one holds. */
const confinedTo = perPair((attempt: StepOf<'try'>, around: Scene['around']): ReadonlySet<Carrier> => {
  const inside = new Set(stepsIn(attempt.body).filter((step) => !isOnFailurePath(step, around.get(step))));
  const usedElsewhere = new Set([...around.keys()].filter((step) => !inside.has(step)).flatMap(carriersIn));
  const made = ofKind(actsIn(attempt.body), 'hold').filter(({ isCreation }) => isCreation);
  return new Set(made.map(({ carrier }) => carrier).filter((carrier) => !usedElsewhere.has(carrier)));
});

const jumpsOut = (flow: Flow): boolean => exitsOf(flow).length > 0;

const polls = (loop: StepOf<'loop'>): boolean => summaryOfStep(loop).acts.some(({ kind }) => kind === 'poll');

const conditionOf = (value: Value) => (value.kind === 'test' ? value.condition : undefined);

/** Whether a loop goes through a count or through elements, to their end. */
const runsToEnd = perObject(({ body }: StepOf<'loop'>): boolean => {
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
export function runsFixedCount({ around }: Scene, setback: Setback, act: Act): boolean {
  const attempt = attemptIn(around.get(act), setback);
  const loops = ((attempt && around.get(attempt)) ?? []).filter((step) => step.op === 'loop');
  const inner = loops.slice(loops.findLastIndex(polls) + 1);
  return inner.length > 0 && inner.every(runsToEnd);
}
