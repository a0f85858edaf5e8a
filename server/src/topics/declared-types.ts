import type { Place } from '../flow/flow';
import type { Expr, ExprOf, TypeRef } from '../ir/ir';
import { lastName, nodesIn } from '../ir/walk';
import { contains, type Span } from '../report/span';

/** Types that the code states beside a call, and that the call's values do not carry. */

const isAt = ({ at }: Expr, span: Span): boolean => at.start === span.start && at.end === span.end;

/** The functions on the way to a place that hold some code, innermost first. */
const functionsAround = ({ callContext }: Place, at: Span) =>
  callContext.chain.flatMap(({ fn }) => (fn && contains(fn.at, at) ? fn : [])).reverse();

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
    value?.kind === 'cast' ? isResult(value.value) : value !== undefined && isAt(value, call);
  for (const node of nodesIn(fn?.body?.())) {
    if ((node.kind === 'declare' || node.kind === 'cast') && node.type && isResult(node.value)) return node.type;
    if (node.kind === 'return' && isResult(node.value) && fn?.returns) return fn.returns;
  }
  return undefined;
}

export function callAt(place: Place, at: Span): ExprOf<'call'> | undefined {
  const calls = nodesIn(functionsAround(place, at)[0]?.body?.()).filter((node) => node.kind === 'call');
  return calls.find((node) => isAt(node, at));
}

const validates = /^(?:model_validate|parse_obj)$/;

/** As in `Order(**json.loads(text))`, and in `Order.model_validate(fields)` after `fields = json.loads(text)`. */
export function typeBuiltFrom(place: Place, call: Span): TypeRef | undefined {
  const nodes = nodesIn(functionsAround(place, call)[0]?.body?.());
  const holders = nodes.flatMap((node) => {
    if (node.kind === 'assign' && isAt(node.value, call)) return lastName(node.target) ?? [];
    return node.kind === 'declare' && node.value && isAt(node.value, call) ? node.name : [];
  });
  const isResult = (value: Expr) => isAt(value, call) || (value.kind === 'name' && holders.includes(value.name));
  for (const node of nodes) {
    const given = node.kind === 'call' ? node.args.find(({ value }) => isResult(value)) : undefined;
    if (node.kind !== 'call' || !given) continue;
    const { callee } = node;
    const type = given.isNamedSpread
      ? callee
      : callee.kind === 'member' && validates.test(callee.name)
        ? callee.target
        : undefined;
    if (type?.kind === 'name') return { name: type.name, args: [] };
  }
  return undefined;
}
