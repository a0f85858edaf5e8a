import { clauseCatches, type Failure, type FailureTable } from '../engine/failures';
import { eventsIn, flowsIn, type Flow, type Handler, type Step, type StepOf } from '../flow/flow';
import type { CatchClause, StmtOf } from '../ir/ir';
import { nodesIn } from '../ir/walk';
import { flagsOf, isOp, outwards, type Site } from './effects/sites';

/** What code does about a call that fails. */

export interface Catch {
  readonly attempt: Site<StepOf<'try'>>;
  readonly handler: Handler;
}

const clausesOf = (attempt: Site<StepOf<'try'>>): Catch[] =>
  attempt.step.handlers.flatMap((handler) => (handler.isImplicit ? [] : { attempt, handler }));

/** In Go a failure is kept as a value, and the body of the `if err != nil` that tests it is the catch clause. */
function checksOf({ step, order }: Site<StepOf<'try'>>, { round }: Site): Catch[] {
  const kept = step.handlers.flatMap(({ isOfValue, isImplicit, body }) => (isOfValue && isImplicit ? body : []));
  const outcomes = kept.flatMap((each) => (each.op === 'set' ? each.cell : []));
  const tests = ({ step: branch }: Site) =>
    branch.op === 'branch' && outcomes.some((cell) => flagsOf(branch).has(cell));
  const checks = outcomes.length > 0 ? round.filter(isOp('try')) : [];
  return checks.filter((each) => each.order > order && each.parent && tests(each.parent)).flatMap(clausesOf);
}

/** The catch clauses of the code's own that a failure at this site may reach, innermost first. */
export const catchesAround = (site: Site): Catch[] =>
  outwards(site).flatMap(({ parent, arm }) =>
    parent && isOp('try')(parent) && parent.step.body === arm ? [...clausesOf(parent), ...checksOf(parent, site)] : [],
  );

export const stepsIn = (flow: Flow): Step[] => flow.flatMap((step) => [step, ...flowsIn(step).flatMap(stepsIn)]);

export const throwsIn = (flow: Flow): boolean => stepsIn(flow).some(({ op }) => op === 'throw');

/** Those of them that this failure may reach, up to the first that surely catches it and throws nothing. */
export function catchersOf(site: Site, failure: Failure, table: FailureTable): Catch[] {
  const found: Catch[] = [];
  let left: Site | undefined;
  for (const caught of catchesAround(site)) {
    const { types, filter, body } = caught.handler;
    const answers = types.length === 0 ? [true] : types.map((type) => clauseCatches(table, type, failure));
    if (caught.attempt === left || answers.every((answer) => answer === false)) continue;
    found.push(caught);
    if (filter || !answers.includes(true)) continue;
    if (!throwsIn(body)) break;
    left = caught.attempt;
  }
  return found;
}

/** Undefined in Go, whose clauses are branches. */
export function syntaxOf({ callContext, at }: Handler): { attempt: StmtOf<'try'>; clause: CatchClause } | undefined {
  for (const attempt of nodesIn(callContext.fn?.body?.())) {
    const clause = attempt.kind === 'try' ? attempt.catches.find((each) => each.at === at) : undefined;
    if (clause && attempt.kind === 'try') return { attempt, clause };
  }
  return undefined;
}

/** Whether a flow, such as a catch clause's, does no more than log, pause and close its clients. */
export const onlyLogs = (flow: Flow): boolean =>
  !throwsIn(flow) && eventsIn(flow).every(({ kind }) => kind === 'log' || kind === 'wait' || kind === 'close');
