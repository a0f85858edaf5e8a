import { callValue } from '../../program/evaluate/calls';
import type { Evaluator } from '../../program/evaluate/evaluator';
import { namesIn } from '../../program/evaluate/modules';
import { evaluate } from '../../program/evaluate/expressions';
import { memberByName, modulesNamed } from '../../program/evaluate/reflection';
import type { Call } from '../../program/extension';
import { typeRef, type Annotation, type FunctionDecl } from '../../program/ir';
import { functionsOf, lastName } from '../../program/ir-walk';
import { listOf } from '../../program/library/code-lists';
import { collectionModels, type Model } from '../../program/library/collection-calls';
import { derivedTaint, hasContent } from '../../program/taint';
import { nothing, Obj, objectsOf, oneOf, type Value } from '../../program/values';
import type { Span } from '../../report/span';
import { byName, picking } from './arguments';
import { isContextManager } from './contexts';
import { isGenerator } from './generators';

/** The ways in which Python picks and combines code at run time. */

export const importModule: Model = (ev, { args: [name = nothing], at }) => modulesNamed(ev, name, at);

export const reduce: Model = (ev, call) =>
  collectionModels.fold(ev, { ...picking(call, [0, 2]), receiver: call.args[1] });

/** `globals()`, as a table of the module's own names. */
export const globals: Model = (ev, { at }) => {
  const member = (name: string, _: Evaluator, place: Span) => evaluate(ev, { kind: 'name', at: place, name });
  const index = (key: Value) => memberByName(ev, table, key, at);
  const call = ({ name, args: [key] }: Call) => (name === 'get' && key ? index(key) : undefined);
  const table: Obj = new Obj({ at, native: { member, index, call, names: () => namesIn(ev, at.file) } });
  return table;
};

export const dispatchingMethods = byName<Model>({
  __subclasses__: (ev, { receiver, at }) => {
    const base = receiver?.kind === 'type' ? receiver.decl : undefined;
    const classes = base ? ev.index.subtypes(base.name, base) : [];
    const types = classes.map((decl): Value => ({ kind: 'type', type: typeRef(decl.name), decl }));
    return types.length > 0 ? listOf(ev, types, at) : undefined;
  },
  // The generator goes on from its last `yield`, which is not followed.
  'send asend': (ev, call) => {
    const taint = derivedTaint(call.args);
    if (!isGenerator(call.receiver ?? nothing) || !hasContent(taint)) return undefined;
    ev.doubt(call.at, { reason: 'resumption', subject: call.name, call, taint });
    return new Obj({ at: call.at });
  },
  'enter_context enter_async_context': (ev, { args: [manager = nothing], at, name }) => {
    if (isContextManager(ev, manager)) ev.doubt(at, { reason: 'exit', subject: name });
    return undefined;
  },
});

/** A function under `singledispatch` stands for itself and for each that is registered with it. */
export function callGeneric(ev: Evaluator, fn: FunctionDecl, call: Call, run: () => Value): Value | undefined {
  if (!fn.annotations?.some(({ name }) => name.startsWith('singledispatch'))) return undefined;
  const registers = ({ name, expression }: Annotation) => {
    const written = name === 'register' ? expression?.() : undefined;
    const callee = written?.kind === 'call' ? written.callee : written;
    return callee?.kind === 'member' && lastName(callee.target) === fn.name;
  };
  const [self] = objectsOf(call.receiver);
  const registered = ev.index
    .filesWith(`${fn.name}.register`)
    .flatMap((file) => ev.index.modules.module(file) ?? [])
    .flatMap(functionsOf)
    .filter(({ annotations }) => annotations?.some(registers))
    .map((each): Value => ({ kind: 'closure', fns: [each], self }));
  return callValue(ev, oneOf([...registered, new Obj({ at: call.at, native: { call: run } })]), call);
}
