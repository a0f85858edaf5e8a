import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { wrapIn } from '../../../engine/evaluate/wrappers';
import { unwrittenCall, type Call } from '../../../engine/extension';
import type { FunctionDecl } from '../../../ir/ir';
import { lastName, nodesIn } from '../../../ir/walk';
import { Obj, objectsOf, primitiveOf, textOf, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import { annotationOf, attributeOf } from '../annotations';
import { inScopeOf, type Beans } from './beans';
import { matches, type JoinPoint } from './pointcuts';
import { oneOf } from '../../../engine/choices';

/** `@Around` advice decides what becomes of a method's failure, and on which thread the method runs. */

function expressionOf(ev: Evaluator, fn: FunctionDecl | undefined, annotation: string): string | undefined {
  const written = attributeOf(annotationOf(fn, annotation), 'value');
  return fn && written && inScopeOf(ev, fn, fn.owner, () => textOf(ev.evaluate(written)));
}

function applies(ev: Evaluator, beans: Beans, advice: FunctionDecl, method: FunctionDecl): boolean | undefined {
  const { owner } = method;
  if (!owner || annotationOf(owner, 'Aspect')) return false;
  const pointcutNamed = (name: string) =>
    [...(advice.owner?.methods ?? []), ...beans.methodsWith('Pointcut')].find((fn) => fn.name === name);
  const point: JoinPoint = {
    index: ev.index,
    method,
    owner,
    pointcut: (name) => expressionOf(ev, pointcutNamed(name), 'Pointcut'),
    typeOf: (name) => advice.params.find((param) => param.name === name)?.type?.name,
  };
  const expression = expressionOf(ev, advice, 'Around');
  return expression === undefined ? undefined : matches(point, expression);
}

function advise(ev: Evaluator, beans: Beans, advice: FunctionDecl, at: Span, run: () => Value): Value {
  const [self] = objectsOf(advice.owner && beans.valueOf(advice.owner));
  const argumentsWith = (proceed: () => Value) => {
    const call = ({ name }: Call) => (name === 'proceed' ? proceed() : new Obj({ at }));
    return advice.params.map((_, position) => new Obj({ at, native: position === 0 ? { call } : undefined }));
  };
  return wrapIn(ev, { kind: 'closure', fns: [advice], self }, at, argumentsWith, run);
}

const adviceFor = (beans: Beans, method: FunctionDecl): FunctionDecl[] =>
  beans
    .methodsWith('Around')
    .filter(({ owner, at }) => annotationOf(owner, 'Aspect') && beans.isVisible(at.file, method.at.file));

const LOWEST_PRECEDENCE = 2 ** 31 - 1;

/** The aspect with the lowest `@Order` is outermost. */
function orderOf(ev: Evaluator, advice: FunctionDecl): number {
  const written = attributeOf(annotationOf(advice.owner, 'Order'), 'value');
  if (!written) return LOWEST_PRECEDENCE;
  const order = inScopeOf(ev, advice, advice.owner, () => primitiveOf(ev.evaluate(written)));
  if (typeof order === 'number') return order;
  return nodesIn(written).some((node) => lastName(node) === 'HIGHEST_PRECEDENCE')
    ? -LOWEST_PRECEDENCE
    : LOWEST_PRECEDENCE;
}

export const isAdvised = (ev: Evaluator, beans: Beans, method: FunctionDecl): boolean =>
  adviceFor(beans, method).some((advice) => applies(ev, beans, advice, method) !== false);

export function withAspects(ev: Evaluator, beans: Beans, method: FunctionDecl, at: Span, run: () => Value): Value {
  const around = (inner: () => Value, advice: FunctionDecl) => () => {
    const isMatched = applies(ev, beans, advice, method);
    const advised = () => advise(ev, beans, advice, at, inner);
    if (isMatched !== undefined) return isMatched ? advised() : inner();
    const ways = [inner, advised].map((call) => new Obj({ at, native: { call } }));
    return ev.callValue(oneOf(ways, true), { ...unwrittenCall(method.name, at), use: 'used' });
  };
  const ordered = adviceFor(beans, method).toSorted((a, b) => orderOf(ev, a) - orderOf(ev, b));
  return ordered.reduceRight(around, run)();
}
