import type { Evaluator } from '../../engine/evaluate/evaluator';
import { handlersOf, isOfUnknownClass } from '../../engine/evaluate/message-handlers';
import { modulesNamed } from '../../engine/evaluate/reflection';
import { madeFunction } from '../../engine/evaluate/wrappers';
import type { Call } from '../../engine/extension';
import { collectionModels, type Model } from '../../engine/library/collection-calls';
import { addElements, newList } from '../../engine/library/collections';
import { namesOf } from '../../engine/library/table';
import { hasContent, taintOf } from '../../engine/taint';
import { holdsCode, nothing, objectsOf, unresolvedCode, type Value } from '../../engine/values';
import { closuresIn, codeIn } from '../../engine/contents';
import { oneOf } from '../../engine/choices';

/** The ways in which JavaScript picks and combines code at run time. */

/** The callee of `import(name)` and `require(name)`, where the name is computed. */
export const COMPUTED_IMPORT = 'import of';

/** `fn.bind(self, first)` fixes the first arguments. */
const bind: Model = (ev, call) => {
  const [[fn], fixed] = [closuresIn([call.receiver ?? nothing]), call.args.slice(1)];
  if (!fn || fixed.length === 0) return undefined;
  return madeFunction(ev, call.at, (args) => ev.callValue(fn, { ...call, args: [...fixed, ...args], syntax: [] }));
};

const fromEntries: Model = (ev, { args: [pairs = nothing], at }) => {
  const table = codeIn(pairs) && newList(ev, at, { isKeyed: true });
  if (table) addElements(ev, table, pairs, at);
  return table;
};

const reduceRight: Model = (ev, call) => {
  const reversed = codeIn(call.receiver) && collectionModels.reversed(ev, { ...call, use: 'used' });
  return reversed && collectionModels.fold(ev, { ...call, receiver: reversed });
};

/** Nest's `CommandBus` gives a command to the class that implements `ICommandHandler` for it. */
const execute: Model = (ev, call) => {
  const [command = nothing] = call.args;
  if (!namesOf(call.receiver).includes('CommandBus') || !hasContent(taintOf(command))) return undefined;
  const handlers = handlersOf(ev, { name: 'ICommandHandler', method: 'execute' }, command);
  return handlers.length > 0 ? ev.callValue(oneOf(handlers, isOfUnknownClass(ev, command)), call) : undefined;
};

export const dispatching = {
  [COMPUTED_IMPORT]: (ev, { args: [name = nothing], at }) => modulesNamed(ev, name, at),
  'Object.fromEntries': fromEntries,
  bind,
  reduceRight,
  execute,
} satisfies Record<string, Model>;

/** A proxy whose handler has a `get` or an `apply` trap may run anything in place of a call. */
export function newProxy(ev: Evaluator, { args: [target, handler], at }: Call): Value | undefined {
  const hasTrap = objectsOf(handler).some((each) => holdsCode((each.field('get') ?? each.field('apply'))?.read()));
  return hasTrap ? unresolvedCode(at, ev.quote(at)) : target;
}
