import { contains, type Span } from '../../report/span';
import { memoizeWeak } from '../../support/memo';
import type { Call } from '../extension';
import type { FunctionDecl, Module, Stmt } from '../../ir/ir';
import { functionsOf, nodesIn, type IrNode } from '../../ir/walk';
import { derivedTaint, hasContent } from '../taint';
import { objectsOf } from '../values';
import type { Evaluator } from './evaluator';

/** Text that the grammar could not parse may hide anything, so the statement that holds it is a doubt. */

const statementKinds = new Set<IrNode['kind']>(['expression', 'block', 'if', 'loop', 'each', 'try', 'return', 'yield']);

const bodiesOf = (fns: readonly FunctionDecl[]) => fns.flatMap((fn) => fn.body?.() ?? []);

/** For each stretch that did not parse, the innermost statement around it. Those outside any body are under `undefined`. */
const holdersIn = memoizeWeak((module: Module): ReadonlyMap<IrNode | undefined, Span> => {
  const holders = new Map<IrNode | undefined, Span>();
  for (const gap of module.unparsed ?? []) {
    const bodies = bodiesOf(functionsOf(module).filter((fn) => contains(fn.at, gap)));
    const around = bodies.flatMap(nodesIn).filter(({ kind, at }) => statementKinds.has(kind) && contains(at, gap));
    const length = ({ at }: IrNode) => at.end - at.start;
    holders.set(around.toReversed().sort((a, b) => length(a) - length(b))[0] ?? bodies[0], gap);
  }
  return holders;
});

function gapIn(ev: Evaluator, file: string, holder: Stmt | undefined): Span | undefined {
  const module = ev.index.modules.module(file);
  return module?.unparsed && holdersIn(module).get(holder);
}

/** Notes a doubt if the statement itself, and not only one inside it, did not parse. */
export function doubtIfUnparsed(ev: Evaluator, stmt: Stmt): void {
  const gap = ev.frame.hasUnparsed ? gapIn(ev, stmt.at.file, stmt) : undefined;
  if (gap) ev.doubt(gap, { reason: 'syntax', subject: ev.quote(gap) });
}

/** Where a declaration did not parse, a function of the workspace may seem to be outside code. */
export function doubtIfUndeclared(ev: Evaluator, { receiver, args, name, declared }: Call): void {
  const [object] = objectsOf(receiver);
  const isBare = !receiver || object?.path === name;
  const file = object?.decl?.at.file ?? (isBare && ev.frame.hasUnparsed ? ev.frame.file : undefined);
  const gap = file === undefined || declared ? undefined : gapIn(ev, file, undefined);
  const taint = gap && derivedTaint(args);
  if (gap && hasContent(taint)) ev.doubt(gap, { reason: 'syntax', subject: ev.quote(gap), taint });
}
