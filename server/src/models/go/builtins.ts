import { allocate, construct } from '../../engine/evaluate/construction';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { derived, truthOf } from '../../engine/evaluate/operators';
import { asType } from '../../engine/evaluate/typing';
import type { Call } from '../../engine/extension';
import type { TypeRef } from '../../ir/ir';
import { addElement, addElements, newList } from '../../engine/library/collections';
import { derivedTaint, hasContent, taintOf } from '../../engine/taint';
import { isNull, literal, nothing, Obj, objectsOf, optionsOf, test, textOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { closeChannel, isReady, receive, refuse, send } from './channels';
import { addError, errorIn } from './error-lists';
import { isErrorOfKind, isSet, kindOf, ownKind, tuple } from './errors';
import { go } from './goroutines';
import { applyEach, keyOf, range } from './ranges';
import { copied, copiedField, copiedResult, stored } from './struct-copies';
import type { Builtin } from '../../frontends/go/scope';
import { defaultOf } from '../../frontends/go/types';
import { collectionIn, lengthOfCode } from '../../engine/contents';
import { mapChoice } from '../../engine/choices';

/** What the operations of the language itself do. */

/** An outside type may be an interface, whose zero is nil; these are known not to be. */
const isOutsideStruct = ({ name, from }: TypeRef) =>
  ['sync', 'strings', 'bytes'].includes(from ?? '') ||
  from?.endsWith('/errgroup') === true ||
  /Config(?:Map)?$/.test(name);

function zero(ev: Evaluator, { typeArgs: [type], at }: Call): Value {
  if (!type || type.isNullable) return nothing;
  const primitive = defaultOf(type);
  if (primitive !== undefined) return literal(primitive);
  const decl = type.from === undefined ? undefined : ev.declarationOf(type);
  const isObject = decl
    ? decl.kind === 'class'
    : ['slice', 'map', 'struct'].includes(type.name) || isOutsideStruct(type);
  if (!isObject) return nothing;
  const object = allocate(ev, type, decl, at);
  // A path must know that a flag is still false, whatever an earlier round made of it.
  for (const field of decl?.fields.filter((each) => each.type?.name === 'bool' && !each.type.isNullable) ?? [])
    ev.assign(ev.cellOf(object, field.name), literal(false), { site: field });
  return construct(ev, object, decl, [], [], at);
}

/** Elements that carry no record stay apart, as the options of a client must. */
function addAll(ev: Evaluator, list: Obj, source: Value, at: Span, call?: Call): void {
  const known = taintOf(source) ? [] : objectsOf(source);
  if (known.length === 0 && !optionsOf(source).every(isNull)) addElements(ev, list, source, at, call);
  for (const each of known) {
    const elements = each.home && each.collection ? each.collection.added : new Map([[each, derived([each], at)]]);
    for (const [site, element] of elements) addElement(ev, list, element, site, at);
  }
}

function copyOf(ev: Evaluator, { args: [source = nothing], at }: Call): Value {
  const original = collectionIn(source);
  if (!original || original.collection.isQueue) return source;
  const { isKeyed, isByPartition, isOnePartition } = original.collection;
  const copy = Object.assign(newList(ev, at, { isKeyed, isByPartition, isOnePartition }, 'copy'), {
    type: original.type,
  });
  addAll(ev, copy, source, at);
  return copy;
}

function append(ev: Evaluator, call: Call): Value {
  const { at, syntax } = call;
  const [given = nothing, ...added] = call.args;
  if (added[0] && addError(ev, given, added[0], at)) return given;
  const known = collectionIn(given);
  // A record's own headers or bytes, made longer, are still a part of that record and no batch.
  if (!known && hasContent(taintOf(given)) && !taintOf(given)?.isItem) return derived(call.args, at);
  const list = known ?? newList(ev, at);
  if (!known) addAll(ev, list, given, at);
  const adding = { ...call, receiverAt: syntax[0]?.value.at, receiver: list, args: added };
  added.forEach((value, index) => {
    const written = syntax[index + 1];
    if (written?.isSpread) addAll(ev, list, value, at, adding);
    else addElement(ev, list, value, written ?? at, at, adding);
  });
  return list;
}

/** `x[:0]`, `clear(x)`, and assigning an empty value, which is the second argument. */
function emptied(ev: Evaluator, { args: [old = nothing, fresh], at }: Call): Value {
  const list = collectionIn(old);
  if (!list || list.collection.isQueue) return fresh ?? old;
  ev.emitEvent('hold', at, { location: list.collection.location, replaces: true });
  return taintOf(list) || !fresh || isNull(fresh) || ev.isFirstPass || list.home ? list : fresh;
}

function isOfType(ev: Evaluator, value: Value, type: TypeRef | undefined): Value {
  return mapChoice(value, (option) => {
    if (isNull(option)) return literal(false);
    if (option.kind !== 'object' || !type) return test({ is: 'unknown' });
    if (option.isCaughtFailure)
      return type.from && !ev.declarationOf(type) ? literal(true) : isErrorOfKind(option, ownKind(type.name));
    const at = option.at ?? ev.frame.callContext.at ?? { file: ev.frame.file, start: 0, end: 0 };
    const modelled = option.native?.index?.({ kind: 'type', type }, ev, at);
    if (modelled) return modelled;
    const isSure =
      option.type !== undefined &&
      option.type.name !== 'any' &&
      (option.home ? option.type.from !== undefined : option.taint?.isItem === true && !ev.declarationOf(option.type));
    if (isSure && ev.declarationOf(type)?.kind !== 'interface') return literal(option.type?.name === type.name);
    return test({ is: 'unknown', key: `${option.id} is ${type.name}` }, taintOf(option));
  });
}

function narrowed(ev: Evaluator, { args: [value = nothing], typeArgs: [type], results = 1, at }: Call): Value {
  const fits = (option: Value) => type?.name === 'any' || truthOf(isOfType(ev, option, type)) !== false;
  const [only, other] = optionsOf(value).filter(fits);
  const fitting = only && !other && !objectsOf(only)[0]?.isCaughtFailure ? only : value;
  const result = asType(ev, fitting, type?.name === 'any' ? undefined : type);
  return results > 1 ? tuple(ev, [result, isOfType(ev, value, type)], at) : result;
}

function length(_: Evaluator, { args: [value = nothing], at }: Call): Value {
  const error = errorIn(value);
  if (error) return mapChoice(isSet(error), (option) => literal(Number(truthOf(option))));
  if (value.kind === 'literal') return literal(String(value.value ?? '').length);
  const list = collectionIn(value);
  // `func Start(topic string, autoCommit ...bool)` asks whether its caller gave one.
  const given =
    list === value && list.collection.isListed && !taintOf(list) ? [...list.collection.added.values()] : undefined;
  if (given?.every(({ kind }) => kind === 'literal')) return literal(given.length);
  if (list) return lengthOfCode(list) ?? new Obj({ at, sizeOf: list });
  const taint = taintOf(value);
  return new Obj({ at, inputs: [value], taint: taint && { locations: taint.locations, facet: 'about' } });
}

/** Whether a map has a key. */
function contains(ev: Evaluator, call: Call): Value {
  const [receiver, ...args] = call.args;
  if (!ev.isFirstPass)
    ev.emitEvent('note', call.at, { call: { ...call, receiver, args, syntax: call.syntax.slice(1) } });
  return test({ is: 'unknown' }, derivedTaint(args));
}

/** A literal without keys gives a struct's fields in order, and anything else its elements. */
function filled(ev: Evaluator, { args: [made, ...values], syntax, at }: Call): Value {
  const [object] = objectsOf(made);
  const holder =
    object?.decl?.kind === 'class'
      ? object
      : Object.assign(newList(ev, at), { type: object?.type, decl: object?.decl });
  values.forEach((value, index) => {
    const [field, valueAt = at] = [holder.decl?.fields[index], syntax[index + 1]?.value.at];
    if (field) ev.writeMember(holder, field.name, value, { site: valueAt, at: valueAt, valueAt });
    else addElement(ev, holder, value, valueAt, at);
  });
  return holder;
}

export const builtins: Record<Builtin, (ev: Evaluator, call: Call) => Value> = {
  append,
  applyEach,
  contains,
  copied,
  copiedField,
  copiedResult,
  copyOf,
  emptied,
  filled,
  go,
  isReady,
  length,
  receive,
  refuse,
  send,
  stored,
  zero,
  as: narrowed,
  close: closeChannel,
  hasFlag: (ev, { args: [flags, flag = nothing], at }) =>
    objectsOf(flags)[0]?.native?.index?.(flag, ev, at) ?? test({ is: 'unknown' }, derivedTaint([flags, flag])),
  isError: (_, { args: [error = nothing, sentinel] }) =>
    isErrorOfKind(error, textOf(sentinel) ?? kindOf(objectsOf(sentinel)[0])),
  isType: (ev, { args: [value = nothing], typeArgs }) => isOfType(ev, value, typeArgs[0]),
  keyOf,
  keys: range('keys'),
  values: range('values'),
};
