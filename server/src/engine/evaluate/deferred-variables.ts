import type { Expr, ExprOf, Stmt } from '../../ir/ir';
import { nodesIn } from '../../ir/walk';
import { groupBy } from '../../support/groups';
import { memoizeWeak } from '../../support/memo';
import { assuming } from '../assumptions';
import { Cell } from '../cells';
import type { Evaluator } from './evaluator';
import { asType } from './typing';

/**
 * A file that is imported for one name may define a hundred, each of which imports more:
 *
 *     export const Order = z.object({ id: z.string(), buyer: Buyer });
 *
 * So such a variable gets its value when it is first used.
 */

interface Variable {
  readonly name: string;
  readonly value: Expr;
  readonly site: ExprOf<'declare' | 'assign'>;
}

function variableIn(stmt: Stmt): Variable | undefined {
  const site = stmt.kind === 'expression' ? stmt.value : undefined;
  if (site?.kind === 'declare') return site.value && { name: site.name, value: site.value, site };
  const isPlain = site?.kind === 'assign' && !site.operator;
  return isPlain && site.target.kind === 'name' ? { name: site.target.name, value: site.value, site } : undefined;
}

/** `const stop = emitter.on('placed', handle)` is there for what the call does. */
function maySubscribe(value: Expr): boolean {
  if (value.kind === 'await') return maySubscribe(value.value);
  const last = value.kind === 'call' ? value.args.at(-1)?.value : undefined;
  const isNamed = value.kind === 'call' && value.args.length > 1 && (last?.kind === 'name' || last?.kind === 'member');
  return isNamed || last?.kind === 'function';
}

/** A constant and a function cost nothing. */
const isWorthDeferring = ({ value }: Variable): boolean =>
  value.kind !== 'function' &&
  !maySubscribe(value) &&
  nodesIn(value).some(({ kind }) => kind === 'call' || kind === 'new' || kind === 'record');

const statementsOf = (stmt: Stmt): readonly Stmt[] =>
  stmt.kind === 'block' && !stmt.label && !stmt.isBreakable ? stmt.body.flatMap(statementsOf) : [stmt];

/** The variables that one statement at the top level defines, and the other statements. */
const splitOf = memoizeWeak((body: Stmt) => {
  const statements = statementsOf(body);
  const byName = groupBy(
    statements.flatMap((stmt) => variableIn(stmt) ?? []),
    ({ name }) => name,
  );
  const variables = [...byName.values()].flatMap(([first, other]) => (!other && isWorthDeferring(first) ? first : []));
  const sites = new Set<Expr>(variables.map(({ site }) => site));
  // Python's variables are declared ahead of their first assignment.
  const isDeferred = (expr: Expr) =>
    sites.has(expr) || (expr.kind === 'declare' && variables.some(({ name }) => name === expr.name));
  const rest = statements.filter((stmt) => stmt.kind !== 'expression' || !isDeferred(stmt.value));
  return { variables, rest: { kind: 'block', at: body.at, body: rest } as const };
});

/** Declares the variables that can wait, in the running frame, and gives the rest of its body. */
export function deferringVariables(ev: Evaluator, body: Stmt): Stmt {
  const { frame } = ev;
  const { variables, rest } = splitOf(body);
  for (const { name, value, site } of variables) {
    const type = site.kind === 'declare' ? site.type : undefined;
    const cell = new Cell(ev.root, type && ev.concrete(type));
    const assign = () =>
      void ev.assign(cell, asType(ev, ev.evaluate(value, { expected: type }), type), {
        site,
        at: site.at,
        valueAt: value.at,
      });
    cell.deferred = () => void ev.earlier(frame.file, () => void ev.inFrame(frame, assign));
    frame.variables.set(name, cell);
  }
  return assuming('unusedVariable', rest);
}
