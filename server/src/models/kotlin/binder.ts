import type { Binder } from '../../engine/dialect';
import { allocate, construct } from '../../engine/evaluate/construction';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { binary } from '../../engine/evaluate/operators';
import { asType } from '../../engine/evaluate/typing';
import { unwrittenCall, type Call } from '../../engine/extension';
import { anyOf } from '../../engine/library/table';
import type { Expr, ExprOf } from '../../ir/ir';
import { nothing, Obj, type Value } from '../../engine/values';
import { callBare, callOn, callTopLevel } from './calls';
import { addTo, sumOf } from './collections';
import { receiversIn } from './lambdas';
import { asInstance, typeValueOf, visibleAs } from './lookup';
import { pairOf } from './maps';
import { readName, readProperty, writeProperty } from './properties';
import { mapChoice } from '../../engine/choices';

/** Outside interfaces of one method, for which `Name { … }` is that lambda. */
const functionalInterfaces = anyOf(
  'Runnable Callable Supplier (Bi)?(Function|Consumer|Predicate) \\w*(Callback|MessageListener|ListenerErrorHandler) ' +
    'Consumer\\w*RecordRecoverer \\w*(Customizer|FilterStrategy|ExceptionHandler|Mapper|Action|Joiner|Supplier)',
);

function callOf(ev: Evaluator, { at, type, args: syntax }: ExprOf<'new'>): Call {
  const args = syntax.map(({ value }) => ev.evaluate(value));
  return { ...unwrittenCall(type?.name ?? '', at, args), syntax, typeArgs: type?.args ?? [], use: 'used' };
}

/** `Name(…)` is not always a constructor. */
function create(ev: Evaluator, expr: ExprOf<'new'>): Value | undefined {
  const { type, args, at } = expr;
  if (!type || expr.entries.length > 0) return undefined;
  const decl = ev.declarationOf(type);
  const [only] = args.length === 1 && args[0]?.value.kind === 'function' ? args : [];
  if (only && (decl ? decl.kind === 'interface' : functionalInterfaces.test(type.name))) return ev.evaluate(only.value);
  if (!decl && type.name === 'Pair') return pairOf(ev, callOf(ev, expr));
  const invokes = decl?.methods.some((fn) => fn.name === 'invoke' && (fn.isStatic || args.length > 0));
  const isFactory = visibleAs(ev, type.name).length > 0 && ev.frame.fn?.name !== type.name;
  if (!isFactory && (!decl || !invokes || ev.frame.owner === decl)) return undefined;
  // A function that is named like a class, or `operator fun invoke` on an object or a companion.
  const call = callOf(ev, expr);
  const holder = decl && asInstance(ev, typeValueOf(decl));
  const isOnObject =
    holder && (holder.kind !== 'type' || decl.methods.some((fn) => fn.name === 'invoke' && fn.isStatic));
  return (
    (isFactory ? callTopLevel(ev, call) : isOnObject ? callOn(ev, holder, { ...call, name: 'invoke' }) : undefined) ??
    construct(ev, allocate(ev, type, decl, at), decl, call.args, args, at)
  );
}

/** After `event is Placed`, the same payload is seen as a `Placed`, which picks its methods and overloads. */
function cast(ev: Evaluator, { value, type }: ExprOf<'cast' | 'is'>): Value {
  const decl = ev.declarationOf(type);
  return mapChoice(ev.evaluate(value), (option) => {
    const isPayload = option.kind === 'object' && option.taint && !(option.home ?? option.native ?? option.collection);
    if (!isPayload || !decl) return asType(ev, option, type);
    const { at, name, parent, inputs, taint, unseen } = option;
    return new Obj({ at, name, parent, inputs, taint, unseen, type, decl });
  });
}

function assign(ev: Evaluator, expr: ExprOf<'assign'>): Value | undefined {
  const { target, operator, value, at } = expr;
  if (!operator) return writeProperty(ev, expr);
  if (operator !== '+' || (value.kind === 'literal' && typeof value.value === 'number')) return undefined;
  // `batch += record`. Where it is no collection, the target is read once more, so it must not be a call.
  const held = ev.evaluate(target);
  const added = addTo(ev, held, () => ev.evaluate(value), at);
  return added ?? (target.kind === 'call' ? (ev.evaluate(value), nothing) : undefined);
}

function meaningOf(expr: Expr, ev: Evaluator): Value | undefined {
  switch (expr.kind) {
    case 'name':
      return readName(ev, expr);
    case 'this':
      return receiversIn(ev.frame).find(({ label }) => expr.label === undefined || label === expr.label)?.value;
    case 'new':
      return create(ev, expr);
    case 'cast':
      return cast(ev, expr);
    case 'assign':
      return assign(ev, expr);
    case 'binary': {
      if (expr.operator !== '+') return undefined;
      const [left, right] = [ev.evaluate(expr.left), ev.evaluate(expr.right)];
      return sumOf(ev, left, right, expr.at) ?? binary('+', left, right, expr.at);
    }
    default:
      return undefined;
  }
}

export const kotlinBinder: Binder = {
  evaluate: meaningOf,
  member: (target, { name, at }, ev) => readProperty(ev, target, name, at),
  call: (target, call, ev) => (target ? callOn(ev, target, call) : callBare(ev, call)),
};
