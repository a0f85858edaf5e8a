import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import type { TypeRef } from '../../ir/ir';
import { absorb } from '../../engine/taint';
import { nothing, Obj, objectsOf, ready, textOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { mapChoice } from '../../engine/choices';

/** A pointer and its struct are one object here, so only the type under which it is held says whether Go copies it. */

const MAX_DEPTH = 4;

const returnedByValue = new WeakSet<Obj>();

const isStruct = (ev: Evaluator, type: TypeRef | undefined): boolean =>
  type?.from !== undefined && !type.isNullable && (ev.declarationOf(type)?.kind ?? 'class') === 'class';

export function noteResult(ev: Evaluator, value: Value | undefined, type: TypeRef | undefined): void {
  for (const object of objectsOf(value)) {
    if (isStruct(ev, type)) returnedByValue.add(object);
    else returnedByValue.delete(object);
  }
}

function copyOf(ev: Evaluator, value: Value, at: Span, depth = 0): Value {
  return mapChoice(value, (option) => {
    if (option.kind !== 'object' || !option.home || option.collection || depth > MAX_DEPTH) return option;
    const { type, decl, native, signal, inputs } = ready(option);
    if (native ?? signal) return native?.copy?.(ev, at) ?? option;
    const copy = new Obj({ type, decl, inputs, at: option.at, home: ev.region });
    ev.copyFields(option, copy);
    for (const [name, cell] of option.knownFields) {
      const inner = isStruct(ev, cell.type) ? cell.read() : undefined;
      if (inner) ev.cellOf(copy, name).define({ site: at, value: copyOf(ev, inner, at, depth + 1), region: ev.region });
    }
    return copy;
  });
}

type Copying = (ev: Evaluator, call: Call) => Value;

export const copied: Copying = (ev, { args: [value = nothing], at }) => copyOf(ev, value, at);

/** `options := config.consumer` */
export const copiedField: Copying = (ev, { args: [value = nothing, holder, name], at }) => {
  const types = objectsOf(holder).map(({ decl }) => decl && ev.index.field(decl, textOf(name) ?? '')?.field.type);
  return types.length > 0 && types.every((type) => isStruct(ev, type)) ? copyOf(ev, value, at) : value;
};

/** `base := defaults()` has the type that the function returns. */
export const copiedResult: Copying = (ev, { args: [value = nothing], at }) =>
  objectsOf(value).every((object) => returnedByValue.has(object)) ? copyOf(ev, value, at) : value;

/** `*pointer = value` gives the struct that is pointed to the other's fields. */
export const stored: Copying = (ev, { args: [pointer, value = nothing] }) => {
  const [[target, other], [source]] = [objectsOf(pointer), objectsOf(value)];
  if (!target?.home || other || target.collection || target.native || !source || source === target) return value;
  ev.copyFields(source, target);
  absorb(target, [value]);
  return target;
};
