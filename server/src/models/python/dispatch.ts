import type { Evaluator } from '../../engine/evaluate/evaluator';
import { importedValue, namesIn } from '../../engine/evaluate/modules';
import { modulesNamed } from '../../engine/evaluate/reflection';
import type { Call } from '../../engine/extension';
import { typeRef, type Annotation, type FunctionDecl } from '../../ir/ir';
import { functionsOf, lastName } from '../../ir/walk';
import { listOf } from '../../engine/library/code-lists';
import { collectionModels, type Model } from '../../engine/library/collection-calls';
import { guarded } from '../../engine/library/failures-as-values';
import { resume } from '../../engine/library/generators';
import { derivedTaint, hasContent } from '../../engine/taint';
import { literal, nothing, Obj, objectsOf, textOf, unresolvedCode, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { byName, picking } from './arguments';
import { isContextManager } from './contexts';
import { isRunning } from '../../engine/evaluate/activations';
import { oneOf } from '../../engine/choices';

/** The ways in which Python picks and combines code at run time. */

export const importModule: Model = (ev, { args: [name = nothing], at }) => modulesNamed(ev, name, at);

/** `import_string("shop.orders.handle")` */
export const importName: Model = (ev, { args: [path], at }) => {
  const [, from, name] = /^(.+)[.:](\w+)$/.exec(textOf(path) ?? '') ?? [];
  return from === undefined ? unresolvedCode(at, ev.quote(at)) : importedValue(ev, { from, name }, at.file, at);
};

/** The class on which a running class method was called. */
const calledOn = new WeakMap<FunctionDecl, Value>();

export function onCalledClass(fn: FunctionDecl, { receiver }: Call, run: () => Value): Value {
  const decl = receiver?.kind === 'type' ? receiver.decl : objectsOf(receiver)[0]?.decl;
  if (!fn.isStatic || !decl || calledOn.has(fn)) return run();
  calledOn.set(fn, { kind: 'type', type: typeRef(decl.name), decl });
  try {
    return run();
  } finally {
    // The declaration outlives an evaluation that is interrupted.
    calledOn.delete(fn);
  }
}

/** What `cls` means. */
export const calledClass: Model = (ev, { args: [own] }) => (ev.frame.fn && calledOn.get(ev.frame.fn)) ?? own;

/** A method that a class lacks may be made by its `__getattr__`. */
export function callMissingMethod(ev: Evaluator, call: Call): Value | undefined {
  const [self] = objectsOf(call.receiver);
  const [fn] = self?.decl && !call.declared ? ev.index.methods(self.decl, '__getattr__') : [];
  if (!fn || isRunning(ev, fn)) return undefined;
  return ev.callValue(ev.invoke(fn, { at: call.at, self, args: [literal(call.name, call.at)] }), call);
}

/** Django calls the functions under `@receiver(signal)` in place. */
function sendSignal(ev: Evaluator, call: Call): Value | undefined {
  const [signal] = objectsOf(call.receiver).filter(({ type }) => type?.name === 'Signal');
  const isItsOwn = ({ name, args: [first] }: Annotation) =>
    name === 'receiver' && first && ev.earlier(first.value.at.file, () => ev.evaluate(first.value)) === signal;
  const receivers = signal && hasContent(derivedTaint(call.args)) ? functionsUnder(ev, '@receiver', isItsOwn) : [];
  for (const fn of receivers) {
    const notify = () => void ev.callValue({ kind: 'closure', fns: [fn] }, call);
    if (call.name === 'send_robust') guarded(ev, call.at, notify, () => undefined);
    else notify();
  }
  return receivers.length > 0 ? new Obj({ at: call.at }) : undefined;
}

/** The functions with a decorator that fits, in the files that have a word. */
const functionsUnder = ({ index }: Evaluator, word: string, fits: (decorator: Annotation) => unknown): FunctionDecl[] =>
  index
    .filesWith(word)
    .flatMap((file) => index.modules.module(file) ?? [])
    .flatMap(functionsOf)
    .filter(({ annotations }) => annotations?.some(fits));

export const reduce: Model = (ev, call) =>
  collectionModels.fold(ev, { ...picking(call, [0, 2]), receiver: call.args[1] });

/** `globals()`, as a table of the module's own names. */
export const globals: Model = (ev, { at }) => {
  const member = (name: string, _: Evaluator, place: Span) => ev.evaluate({ kind: 'name', at: place, name });
  const index = (key: Value) => ev.memberByName(table, key, at);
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
  'send asend send_robust': (ev, call) => resume(ev, call) ?? sendSignal(ev, call),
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
  const registered = functionsUnder(ev, `${fn.name}.register`, registers).map((each): Value => ({
    kind: 'closure',
    fns: [each],
    self,
  }));
  return ev.callValue(oneOf([...registered, new Obj({ at: call.at, native: { call: run } })]), call);
}
