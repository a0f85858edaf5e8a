import { eventsIn, visitSteps, type Flow, type Handler, type StepOf } from '../flow/flow';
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

export function throwsIn(flow: Flow): boolean {
  let throws = false;
  visitSteps(flow, ({ op }) => void (throws ||= op === 'throw'));
  return throws;
}

/** Whether a flow, such as a catch clause's, does no more than log, pause and close its clients. */
export const onlyLogs = (flow: Flow): boolean =>
  !throwsIn(flow) && eventsIn(flow).every(({ kind }) => kind === 'log' || kind === 'wait' || kind === 'close');
