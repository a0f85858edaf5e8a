import { newList } from '../../library/collections';
import { carriedBy, taintOf, type Taint } from '../../taint';
import { Obj, optionsOf, test, type Value } from '../../values';
import type { Evaluator } from '../evaluator';
import { isData } from './shapes';
import { oneOf } from '../../choices';

/** A call that is not evaluated again. */
export interface Repeat {
  /** The receiver, then the arguments. */
  readonly operands: readonly Value[];
  /** It has the same texts and numbers among them as the call that was evaluated. */
  readonly hasSameConstants: boolean;
  /** What stands in this call for a taint of that one. */
  readonly retaint: (taint: Taint) => Taint;
}

export type Remake = (repeat: Repeat) => Value;

interface Origin {
  readonly operands: readonly Value[];
  /** Objects with a higher id were made by the call. */
  readonly lastOldId: number;
}

function copyOf(ev: Evaluator, object: Obj): Obj {
  const { type, decl, typeFile, at, unseen, path, module, parent, name, inputs, randomAt } = object;
  const copy = new Obj({ type, decl, typeFile, at, unseen, path, module, parent, name, inputs, randomAt });
  if (object.home) copy.home = ev.region;
  ev.copyFields(object, copy);
  return copy;
}

function remakeOfObject(ev: Evaluator, object: Obj, { lastOldId }: Origin): Remake | undefined {
  if (object.id <= lastOldId) return () => object;
  const { type, typeFile, at, collection } = object;
  const taint = taintOf(object);
  if (object.native ?? object.construct ?? collection?.isQueue) return undefined;
  if (collection && !taint) {
    const isPlainList = at && !collection.isKeyed && optionsOf(collection.element ?? object).every(isData);
    return isPlainList
      ? () => Object.assign(newList(ev, at), { type, unseen: object.unseen ?? ev.quote(at) })
      : undefined;
  }
  if (collection && (taint?.facet === 'position' || taint?.hasPosition)) return undefined;
  // The caller goes on to change the object that it was given.
  const untouched = collection ? new Obj({ type, typeFile, at, taint }) : copyOf(ev, object);
  return ({ retaint }) =>
    taint ? carriedBy(untouched, { locations: retaint(taint).locations }) : copyOf(ev, untouched);
}

function remakeOfOption(ev: Evaluator, option: Value, origin: Origin): Remake | undefined {
  const place = origin.operands.findIndex((operand) => optionsOf(operand).includes(option));
  if (place >= 0 && option.kind !== 'literal') return ({ operands }) => operands[place] ?? option;
  switch (option.kind) {
    case 'object':
      return remakeOfObject(ev, option, origin);
    case 'test':
      return ({ retaint }) => test({ is: 'unknown' }, option.taint && retaint(option.taint));
    case 'literal':
      return ({ hasSameConstants }) =>
        hasSameConstants || option.value === null ? option : new Obj({ at: option.at });
    case 'type':
      return () => option;
    default:
      return undefined;
  }
}

/** How to make a call's result anew. Undefined where that is more than data, such as a task, a callback or a client. */
export function remakeOf(ev: Evaluator, result: Value, origin: Origin): Remake | undefined {
  const remakes = [...new Set(optionsOf(result))].map((option) => remakeOfOption(ev, option, origin));
  if (!remakes.every((remake) => remake !== undefined)) return undefined;
  const isGuess = result.kind === 'choice' && result.isGuess;
  return (repeat) =>
    oneOf(
      remakes.map((remake) => remake(repeat)),
      isGuess,
    );
}
