import {
  actsIn,
  isOnFailurePath,
  visitSteps,
  type Act,
  type Flow,
  type Handler,
  type Step,
  type StepOf,
} from '../../program/flow';
import { nodesIn } from '../../program/ir-walk';
import type { Carrier } from '../../program/taint';
import type { Value } from '../../program/values';
import { contains } from '../../report/span';
import { perObject, perPair } from '../../support/memo';
import { isWork, ofKind } from '../model/acts';
import { carriersIn } from '../paths/lifetimes';
import { summaryOfStep } from '../paths/summary';
import type { RecordState, Setback } from './record-state';
import type { Scene } from './scene';

/** What the work that follows a caught failure means for it. */

function stepsIn(flow: Flow): Step[] {
  const steps: Step[] = [];
  visitSteps(flow, (step) => steps.push(step));
  return steps;
}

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

/** The failure only chose a value, a default or a refusal, and the work goes on with that. */
export function fallsBack({ around }: Scene, setback: Setback): boolean {
  const attempt = setback.swallowedBy && attemptIn(around.get(setback.source as Step), setback);
  if (!attempt) return false;
  return (setback.class === 'parse' && !actsIn(attempt.body).some(isWork)) || isRefusal(attempt, setback.firstCaughtBy);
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

function jumpsOut(flow: Flow): boolean {
  const steps = stepsIn(flow);
  const labels = new Set(steps.flatMap((step) => (step.op === 'block' ? step.label : [])));
  return steps.some((step) => step.op === 'jump' && !labels.has(step.label));
}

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
