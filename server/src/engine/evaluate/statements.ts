import type { Span } from '../../report/span';
import { memoizeWeak } from '../../support/memo';
import { assuming } from '../assumptions';
import { Cell, Region } from '../cells';
import { eventsIn, type Flow, type Handler } from '../../flow/flow';
import type { CatchClause, Expr, Stmt, StmtOf } from '../../ir/ir';
import { lastName, nodesIn, type IrNode } from '../../ir/walk';
import { iterate } from '../library/iteration';
import { doubtIfSpinWait } from '../library/possible-waits';
import { asTestForErrors } from '../library/statuses';
import { taintOf } from '../taint';
import { nothing, Obj, objectsOf, test, type Value } from '../values';
import { carriesValues } from './carried-values';
import type { Evaluator } from './evaluator';
import type { Frame, JumpTarget } from './frame';
import { truthOf } from './operators';
import { withConsumerSwitchedOn } from './switched-off';
import { doubtIfUnparsed } from './unparsed';
import { unrollCounted, unrollEach } from './unrolling';
import { leavable, round } from './rounds';

/** Evaluates a statement, and says whether control can go on after it. */
export function execute(ev: Evaluator, stmt: Stmt): boolean {
  if (!ev.frame.hasUnparsed) return executeParsed(ev, stmt);
  // The record may be handed over inside the statement, so the doubt stands on both sides of it.
  doubtIfUnparsed(ev, stmt);
  const goesOn = executeParsed(ev, stmt);
  doubtIfUnparsed(ev, stmt);
  return goesOn;
}

function executeParsed(ev: Evaluator, stmt: Stmt): boolean {
  switch (stmt.kind) {
    case 'expression':
      ev.evaluate(stmt.value, { use: 'dropped' });
      return stmt.value.kind !== 'throw';
    case 'block':
      if (!stmt.isBreakable && !stmt.label) return sequence(ev, stmt);
      return leavable(ev, { name: stmt.label, exit: {}, isOfJumps: !stmt.isBreakable }, () =>
        ev.steps.push(...ev.maybe(() => sequence(ev, stmt)).flow),
      );
    case 'if':
      return choose(ev, stmt);
    case 'loop':
      return unrollCounted(ev, stmt) ?? byIndex(ev, stmt) ?? loop(ev, stmt);
    case 'each': {
      if (stmt.isOnce) return within(ev, stmt);
      const source = ev.evaluate(stmt.source);
      return unrollEach(ev, stmt, source) ?? each(ev, stmt, source, stmt.target);
    }
    case 'try':
      return attempt(ev, stmt);
    case 'return':
      return leave(ev, stmt);
    case 'yield':
      ev.frame.onYield?.(stmt.value ? ev.evaluate(stmt.value) : nothing);
      return true;
    case 'break':
    case 'continue': {
      const fits = (target: JumpTarget) =>
        stmt.label ? target.name === stmt.label : !target.isOfJumps && (stmt.kind === 'break' || target.next);
      const target = ev.frame.targets.findLast(fits);
      const label = stmt.kind === 'break' ? target?.exit : target?.next;
      if (label) ev.emit({ op: 'jump', label, at: stmt.at });
      else if (stmt.label) ev.doubt(stmt.at, { reason: 'jump', subject: ev.quote(stmt.at) });
      return !label;
    }
  }
}

export function branch(ev: Evaluator, test: Value, then: () => boolean, otherwise: () => boolean): boolean {
  const truth = truthOf(test);
  if (truth !== undefined) return truth ? then() : otherwise();
  const { flows, goesOn } = ev.alternatives([then, otherwise]);
  const [thenFlow = [], otherwiseFlow = []] = flows;
  if (thenFlow.length + otherwiseFlow.length > 0)
    ev.emit({ op: 'branch', test, then: thenFlow, otherwise: otherwiseFlow });
  return goesOn;
}

function choose(ev: Evaluator, stmt: StmtOf<'if'>): boolean {
  const test = withConsumerSwitchedOn(ev, stmt, asTestForErrors(ev.evaluate(stmt.test), stmt.test.at));
  const side = (part: Stmt | undefined, holds: boolean) => {
    const run = () => !part || execute(ev, part);
    return () => ev.dialect.aroundBranch?.(stmt, test, holds, ev, run) ?? run();
  };
  if (stmt.guess === undefined) return branch(ev, test, side(stmt.then, true), side(stmt.otherwise, false));
  const { flows, goesOn } = ev.alternatives([side(stmt.then, true), side(stmt.otherwise, false)]);
  ev.emit({ op: 'either', options: flows, guess: stmt.guess });
  return goesOn;
}

function sequence(ev: Evaluator, block: StmtOf<'block'>): boolean {
  for (const stmt of block.body) {
    doubtIfUnparsed(ev, block);
    const { returns } = ev.frame;
    if (!execute(ev, stmt)) return false;
    if (ev.frame.returns !== returns) ev.region = new Region(ev.region);
  }
  return true;
}

/** In Kotlin's `records.forEach { if (it.isBad) return }`, the lambda's frame and that of the function around it. */
function framesLeft(frame: Frame, from: Span | undefined): Frame[] {
  const { captured, fn } = frame;
  const isLast = !from || (fn?.at === from && captured?.fn !== fn);
  return isLast || !captured ? [frame] : [frame, ...framesLeft(captured, from)];
}

function leave(ev: Evaluator, stmt: StmtOf<'return' | 'yield'>): boolean {
  const left = framesLeft(ev.frame, stmt.from);
  const frame = left.at(-1) ?? ev.frame;
  const returns = frame.fn?.returns;
  const expected = frame.fn?.isAsync ? returns?.args[0] : returns;
  const value = stmt.value ? ev.evaluate(stmt.value, { expected }) : nothing;
  ev.assign(frame.result, value, { site: stmt, at: stmt.at });
  if (ev.dialect.raisesOnReturn?.(value, stmt, ev)) return false;
  ev.emit({ op: 'jump', label: frame.result, at: stmt.at });
  for (const each of left) each.returns++;
  return false;
}

function loop(ev: Evaluator, stmt: StmtOf<'loop'>): boolean {
  const target = { name: stmt.label, exit: {}, next: {}, isOfJumps: stmt.isOfJumps };
  const check = () => {
    const test = stmt.test && ev.evaluate(stmt.test);
    if (!test || truthOf(test) === true) return;
    const otherwise = [{ op: 'jump', label: target.exit, at: stmt.at } as const];
    ev.emit({ op: 'branch', test, then: [], otherwise, isLoopHead: true });
  };
  return leavable(ev, target, () => {
    const { isFirstPass, budget, dialect } = ev;
    // In `for (i = 0; i < n; i++) save(lines[i])`, only the counter has to flow round.
    const onlyCounts = !isFirstPass && budget.handler && stmt.step?.length && !carriesValues(stmt, dialect.library);
    const body = ev.repeatedly(() => {
      if (!stmt.testsLast) check();
      if (!assuming('roundsApart', onlyCounts && ev.isFirstPass)) round(ev, stmt.body, target.next);
      for (const step of stmt.step ?? []) ev.evaluate(step, { use: 'dropped' });
      if (stmt.testsLast) check();
    });
    doubtIfSpinWait(ev, stmt, body);
    ev.emit({ op: 'loop', body, at: stmt.at, callContext: ev.frame.callContext });
  });
}

function within(ev: Evaluator, stmt: StmtOf<'each'>): boolean {
  const { frame } = ev;
  iterate(ev, ev.evaluate(stmt.source), stmt.at, (entered) => {
    ev.inFrame(frame, () => {
      ev.assignTo(stmt.target, entered, { site: stmt, at: stmt.target.at });
      execute(ev, stmt.body);
    });
  });
  return true;
}

/** The first round that succeeds ends the loop, so its elements are attempts, such as delays. */
function endsOnSuccess(body: Stmt): boolean {
  const partsOf = (stmt: Stmt): readonly Stmt[] => (stmt.kind === 'block' ? stmt.body.flatMap(partsOf) : [stmt]);
  const leaves = (stmt: Stmt | undefined) => stmt?.kind === 'break' || stmt?.kind === 'return';
  const parts = partsOf(body);
  return parts.some((part) => part.kind === 'try' && (leaves(partsOf(part.body).at(-1)) || leaves(parts.at(-1))));
}

function each(
  ev: Evaluator,
  stmt: StmtOf<'each' | 'loop'>,
  source: Value,
  variable: Expr,
  valueFor = (element: Value) => element,
): boolean {
  const target = { name: stmt.label, exit: {}, next: {} };
  const { frame } = ev;
  // A generator runs the body from inside its own frame.
  const body = (element: Value) => {
    const run = () => {
      ev.assignTo(variable, valueFor(element), { site: stmt, at: variable.at });
      round(ev, stmt.body, target.next);
      if (!endsOnSuccess(stmt.body) || taintOf(source)) return;
      const isSpent = test({ is: 'unknown', isComparison: true });
      ev.emit({ op: 'branch', test: isSpent, then: [{ op: 'jump', label: target.exit, at: stmt.at }], otherwise: [] });
    };
    const isOfRecords = taintOf(element)?.isItem === true || (!ev.budget.handler && taintOf(element) !== undefined);
    const needsFirstPass = assuming('roundsApart', isOfRecords || carriesValues(stmt, ev.dialect.library));
    ev.inFrame(frame, () => ev.steps.push(...ev.repeatedly(run, needsFirstPass)));
  };
  leavable(ev, target, () => {
    iterate(ev, source, stmt.at, body);
  });
  if (!taintOf(source) && asksForLastRound(stmt.body))
    ev.doubt(stmt.at, { reason: 'attempts', subject: ev.quote(variable.at), waitsFor: 'anything' });
  return true;
}

/** `for i, delay in enumerate(delays): … if i == len(delays) - 1: raise`. The place of an element is not counted. */
const asksForLastRound = memoizeWeak((body: Stmt): boolean => {
  const isSize = (node: IrNode) => /^(?:len|length|size|count)$/i.test(lastName(node) ?? '');
  const comparesWithSize = (node: IrNode) => node.kind === 'if' && nodesIn(node.test).some(isSize);
  return endsOnSuccess(body) && nodesIn(body).some(comparesWithSize);
});

/** `for (i = 0; i < items.Count; i++)` goes over the items like any other loop. */
function byIndex(ev: Evaluator, stmt: StmtOf<'loop'>): boolean | undefined {
  const { test, step, at } = stmt;
  if (test?.kind !== 'binary' || test.operator !== '<' || test.left.kind !== 'name' || !step?.length) return undefined;
  let limit: Value = nothing;
  ev.capture(() => (limit = ev.evaluate(test.right)));
  const items = objectsOf(limit)[0]?.sizeOf;
  return (
    items &&
    taintOf(items) &&
    each(ev, stmt, items, test.left, (element) => new Obj({ at, indexOf: { items, element } }))
  );
}

/** Code that touches no followed item and no modelled object is taken to succeed. */
const onlySetsUp = (flow: Flow): boolean =>
  eventsIn(flow).every((event) => !('client' in event) && !('taint' in event && event.taint) && event.kind !== 'fail');

function attempt(ev: Evaluator, stmt: StmtOf<'try'>): boolean {
  let goesOn = true as boolean;
  const body = ev.maybe(() => (goesOn = execute(ev, stmt.body)));
  const caught = stmt.catches.map((clause) => handle(ev, clause));
  const recovers = caught.some((each) => each.goesOn);
  const { cleanup } = stmt;
  const cleanupFlow = cleanup ? ev.capture(() => execute(ev, cleanup)) : [];
  if (!recovers || (goesOn && onlySetsUp(body.flow))) body.region.state = 'merged';
  ev.emit({ op: 'try', body: body.flow, handlers: caught.map((each) => each.handler), cleanup: cleanupFlow });
  return goesOn || recovers;
}

function handle(ev: Evaluator, clause: CatchClause): { handler: Handler; goesOn: boolean } {
  const { frame } = ev;
  let filter: Value | undefined;
  let goesOn = true as boolean;
  frame.catching++;
  const { flow } = ev.maybe(() => {
    if (clause.name) {
      const cell = new Cell(ev.region);
      const value = new Obj({ type: clause.types[0], isCaughtFailure: true, at: clause.at, name: clause.name });
      cell.define({ site: clause, value, region: ev.region });
      frame.variables.set(clause.name, cell);
    }
    filter = clause.filter && ev.evaluate(clause.filter);
    goesOn = execute(ev, clause.body);
  });
  frame.catching--;
  const { at, headAt, types } = clause;
  return {
    handler: { at, headAt, callContext: frame.callContext, types, filter, body: flow },
    goesOn,
  };
}
