import { memoizeWeak } from '../../support/memo';
import { Cell } from '../cells';
import type { Expr, Stmt, StmtOf } from '../../ir/ir';
import { lastName, nodesIn, type IrNode } from '../../ir/walk';
import { entryOf } from '../library/iteration';
import { keysIn } from '../library/key-lists';
import { taintOf } from '../taint';
import { holdsCode, literal, nothing, objectsOf, type Value } from '../values';
import type { Evaluator } from './evaluator';
import { holdsRecord } from './frame';
import { codeIn, collectionIn } from '../contents';
import { leavable, round } from './rounds';

/**
 * Loops that put a program together are run round by round: `for (step of steps) handler = step(handler)`, and
 * `for key, value := range defaults { config[key] = value }`. "Any element, any number of times" would lose the result.
 */

const leaving = new Set<IrNode['kind']>(['break', 'continue', 'return', 'yield']);

/** The nodes of a body, without those of its nested functions. */
function ownNodes(body: Stmt): IrNode[] {
  const all = nodesIn(body);
  const nested = new Set(all.flatMap((node) => (node.kind === 'function' ? nodesIn(node.fn.body?.()) : [])));
  return all.filter((node) => !nested.has(node));
}

/** Every round runs to its end, and assigns its variables on every path. */
const isStraight = memoizeWeak((body: Stmt): boolean => {
  const nodes = ownNodes(body);
  const assignsVariable = (node: IrNode) => node.kind === 'assign' && node.target.kind !== 'index';
  return !nodes.some((node) => leaving.has(node.kind) || (node.kind === 'if' && nodesIn(node).some(assignsVariable)));
});

/** It assigns, or goes over the entries of each element. */
const builds = memoizeWeak((body: Stmt): boolean =>
  ownNodes(body).some(({ kind }) => kind === 'assign' || kind === 'each'),
);

/** `config[key] = value`, or `config.put(key, value)` */
const storesEntries = memoizeWeak((body: Stmt): boolean =>
  ownNodes(body).some((node) =>
    node.kind === 'assign' ? node.target.kind === 'index' : node.kind === 'call' && node.args.length === 2,
  ),
);

const MAX_ENTRIES = 64;

/** The entries of a map whose keys are all in view. */
function entriesIn(ev: Evaluator, source: Value, { at }: Stmt): Value[] | undefined {
  if (source.kind !== 'object' || !source.collection?.isKeyed || !source.home || source.unseen || taintOf(source))
    return undefined;
  const fields = [...source.knownFields];
  // With a computed key, it has more entries than names.
  if (fields.length > MAX_ENTRIES || source.collection.added.size > fields.length) return undefined;
  const entries = fields.map(([key, cell]) =>
    entryOf(ev, cell.read() ?? nothing, literal(key, cell.reaching().definitions[0]?.keyAt), at),
  );
  return entries.length > 0 ? entries : undefined;
}

/** Each round has variables of its own, which the closures that it makes keep. */
function runRounds(ev: Evaluator, { body, label }: StmtOf<'each' | 'loop'>, rounds: readonly (() => void)[]): boolean {
  const { frame, round: outer } = ev;
  const target = { name: label, exit: {}, next: {} };
  return leavable(ev, target, () => {
    rounds.forEach((begin, index) => {
      ev.round = `${outer} ${index}`;
      ev.inFrame({ ...frame, variables: new Map(), captured: frame }, () => (begin(), round(ev, body, target.next)));
    });
    ev.round = outer;
  });
}

export function unrollEach(ev: Evaluator, stmt: StmtOf<'each'>, given: Value): boolean | undefined {
  const { target, body } = stmt;
  const view = given.kind === 'object' ? given.native?.view : undefined;
  const source = view?.of ?? given;
  // A table of handlers is searched, and not copied.
  const isData = !holdsCode(collectionIn(source)?.collection.element);
  const isCopied = !holdsRecord(ev.frame) && storesEntries(body) && (isData || isStraight(body));
  const entries = isCopied ? entriesIn(ev, source, stmt) : undefined;
  const elements =
    entries ??
    (isCopied ? keysIn(ev, source) : undefined) ??
    (isStraight(body) && builds(body) ? codeIn(source) : undefined);
  const begin = (element: Value) => () =>
    void ev.assignTo(target, view?.element(element) ?? element, { site: stmt, at: target.at });
  return elements && runRounds(ev, stmt, elements.map(begin));
}

/** What `list[counter]` or `list.get(counter)` reads from. */
function indexedBy(node: IrNode, counter: string): Expr | undefined {
  const isCounter = (key: Expr | undefined) => key?.kind === 'name' && key.name === counter;
  if (node.kind === 'index') return isCounter(node.key) ? node.target : undefined;
  const isRead = node.kind === 'call' && node.args.length === 1 && isCounter(node.args[0]?.value);
  return isRead && node.callee.kind === 'member' ? node.callee.target : undefined;
}

/** `for (i = steps.length - 1; i >= 0; i--) handler = steps[i](handler)` */
export function unrollCounted(ev: Evaluator, stmt: StmtOf<'loop'>): boolean | undefined {
  const { step: [step] = [], body } = stmt;
  const counter = step?.kind === 'assign' && step.operator ? lastName(step.target) : undefined;
  if (step?.kind !== 'assign' || counter === undefined || !isStraight(body) || !builds(body)) return undefined;
  const [written] = ownNodes(body).flatMap((node) => indexedBy(node, counter) ?? []);
  const code = written && lastName(written) !== undefined ? codeIn(objectsOf(ev.evaluate(written))[0]) : undefined;
  const begin = (index: number) => () => {
    const cell = new Cell(ev.region);
    cell.define({ site: step, value: literal(index), region: ev.region });
    ev.frame.variables.set(counter, cell);
  };
  const rounds = code?.map((_, index) => begin(index));
  return rounds && runRounds(ev, stmt, step.operator === '-' ? rounds.reverse() : rounds);
}
