import { constantNamesOf, constantsOf, enumConstant } from '../../../engine/evaluate/enums';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { everyInstanceOf } from '../../../engine/evaluate/injection';
import { derived } from '../../../engine/evaluate/operators';
import { madeFunction } from '../../../engine/evaluate/wrappers';
import type { Call } from '../../../engine/extension';
import { listOf } from '../../../engine/library/code-lists';
import { collectionModels } from '../../../engine/library/collection-calls';
import { namesOf } from '../../../engine/library/table';
import { taintOf } from '../../../engine/taint';
import { holdsCode, textOf, type TypeValue, type Value } from '../../../engine/values';
import { codeIn } from '../../../engine/contents';

/** The JDK's ways to pick and to combine code. */

function callOnEnum(ev: Evaluator, { name, args, at }: Call, { type, decl }: TypeValue): Value | undefined {
  if (decl?.kind !== 'enum') return undefined;
  if (name === 'values') return listOf(ev, constantsOf(decl, at), at);
  if (name !== 'valueOf') return undefined;
  const text = textOf(args[0]);
  const isKnown = text !== undefined && constantNamesOf(decl).includes(text);
  return isKnown ? enumConstant(decl, text, at) : Object.assign(derived(args, at), { type, decl });
}

/** A `Function` passes its result on, and a `Consumer` its own arguments. */
function inSequence(ev: Evaluator, call: Call, first: Value, second: Value): Value {
  const apply = (fn: Value, args: readonly Value[]) => ev.callValue(fn, { ...call, args, syntax: [], use: 'used' });
  return madeFunction(ev, call.at, (args) => {
    const result = apply(first, args);
    return apply(second, taintOf(result) && !(first.kind === 'closure' && first.isVoid) ? [result] : args);
  });
}

export function callDispatching(call: Call, ev: Evaluator): Value | undefined {
  const { name, receiver, args, at } = call;
  const [first] = args;
  if (receiver?.kind === 'type') return callOnEnum(ev, call, receiver);
  if (!receiver || !first || call.isOfValue) return undefined;
  if ((name === 'andThen' || name === 'compose') && receiver.kind === 'closure')
    return name === 'andThen' ? inSequence(ev, call, receiver, first) : inSequence(ev, call, first, receiver);
  if (name === 'andThen' && args.length === 1 && holdsCode(first) && !taintOf(receiver))
    return inSequence(ev, call, receiver, first);
  if (name === 'reverse' && codeIn(first))
    return collectionModels.reversed(ev, { ...call, receiver: first, args: [], syntax: [] });
  const isLoaded = name === 'load' && first.kind === 'type' && namesOf(receiver).includes('ServiceLoader');
  const services = isLoaded ? everyInstanceOf(ev, first) : [];
  return services.length > 0 ? listOf(ev, services, at) : undefined;
}
