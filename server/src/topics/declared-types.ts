import type { Place } from '../program/flow';
import type { Expr, TypeRef } from '../program/ir';
import { nodesIn } from '../program/ir-walk';
import { contains, type Span } from '../report/span';

/** Types that the code states beside a call, and that the call's values do not carry. */

/** The functions on the way to a place that hold some code, innermost first. */
const functionsAround = ({ trail }: Place, at: Span) =>
  trail.chain.flatMap(({ fn }) => (fn && contains(fn.at, at) ? fn : [])).reverse();

/** Of `order` in `Unmarshal(bytes, &order)`, after `var order Order`, or where it is a parameter. */
export function typeOfVariable(place: Place, expr: Expr | undefined): TypeRef | undefined {
  const names = nodesIn(expr).filter((node) => node.kind === 'name');
  const [variable] = names;
  if (!variable || names.length > 1 || nodesIn(expr).some(({ kind }) => kind === 'member' || kind === 'index'))
    return undefined;
  for (const fn of functionsAround(place, variable.at)) {
    const declaration = nodesIn(fn.body?.()).findLast(
      (node) => node.kind === 'declare' && node.name === variable.name && node.at.start < variable.at.start,
    );
    if (declaration?.kind === 'declare')
      return declaration.type ?? (declaration.value?.kind === 'cast' ? declaration.value.type : undefined);
    const param = fn.params.find(({ name }) => name === variable.name);
    if (param) return param.type;
  }
  return undefined;
}

/** As in `const order: Order = JSON.parse(text)` and `JSON.parse(text) as Order`. */
export function typeOfResult(place: Place, call: Span): TypeRef | undefined {
  const [fn] = functionsAround(place, call);
  const isResult = (value: Expr | undefined): boolean =>
    value?.kind === 'cast' ? isResult(value.value) : value?.at.start === call.start && value.at.end === call.end;
  for (const node of nodesIn(fn?.body?.())) {
    if ((node.kind === 'declare' || node.kind === 'cast') && node.type && isResult(node.value)) return node.type;
    if (node.kind === 'return' && isResult(node.value) && fn?.returns) return fn.returns;
  }
  return undefined;
}
