import type { Host } from '../../engine/dialect';
import { allocate, construct } from '../../engine/evaluate/construction';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { derived } from '../../engine/evaluate/operators';
import type { Call } from '../../engine/extension';
import { copyHead } from '../../engine/library/heads';
import { typeRef, type FunctionDecl } from '../../ir/ir';
import type { Model } from '../../engine/library/collection-calls';
import { anyOf, namesOf } from '../../engine/library/table';
import { absorb, taintOf } from '../../engine/taint';
import { literal, nothing, Obj, objectsOf, primitiveOf, textOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { getOrInsert } from '../../support/memo';
import { byName, picking } from './arguments';
import { callBatchingWriter } from './batching-writers';
import { builtins, callSpecial, elementsOf, flatten, isAmong, leave, truthOfValue } from './builtins';
import { concurrencyFunctions, concurrencyMethods, runnerOf, startInitializer } from './concurrency';
import { contextOf, suppressing } from './contexts';
import { dumpFields, fillFields } from './data-classes';
import { decorated, define } from './decorators';
import { asDict, callDict, newDefaultDict, newDict } from './dicts';
import {
  calledClass,
  callGeneric,
  callMissingMethod,
  dispatchingMethods,
  globals,
  importModule,
  importName,
  onCalledClass,
  reduce,
} from './dispatch';
import { drain, keepLazily } from './generators';
import { implicitCalls } from '../../frontends/python/scope';
import { environ, settingsFunctions } from './settings';
import { closuresIn, collectionIn } from '../../engine/contents';

const implicit = new Map<string, Model>([
  [implicitCalls.truth, (_, { args }) => truthOfValue(args[0] ?? nothing)],
  [implicitCalls.elements, elementsOf],
  [implicitCalls.lazy, keepLazily],
  [
    implicitCalls.head,
    (ev, call) => copyHead(ev, { ...call, receiver: call.args[0], args: [], syntax: [] }) ?? call.args[0],
  ],
  [implicitCalls.definition, define],
  [implicitCalls.context, contextOf],
  [implicitCalls.calledClass, calledClass],
  ['globals', globals],
  ['__import__', importModule],
  [implicitCalls.dict, (ev, { args, at }) => objectsOf(args[0]).map((record) => asDict(ev, record, at))[0]],
]);

/** By the last name of the function's module, and its own. */
const functions = byName<Model>({
  'sys.exit': leave,
  'os.getpid': (_, { at, name }) => new Obj({ at, name, randomAt: at }),
  'contextlib.suppress': suppressing,
  'collections.defaultdict': newDefaultDict,
  'collections.deque': (ev, call) => builtins.get('list')?.(ev, picking(call, call.syntax[0]?.name ? [] : [0])),
  'copy.copy copy.deepcopy': (ev, call) =>
    collectionIn(call.args[0])?.collection.isKeyed ? newDict(ev, call) : call.args[0],
  // Any constant will do that differs from the other members'.
  'enum.auto': (_, { at }) => literal(at.start),
  'importlib.import_module': importModule,
  'module_loading.import_string utils.import_string pydoc.locate pkgutil.resolve_name': importName,
  'functools.reduce': reduce,
  'typing.cast': (_, call) => call.args[1],
  'tqdm.tqdm': (_, call) => call.args[0],
  'itertools.islice': elementsOf,
  'chain.from_iterable': flatten,
});

/** Objects that are called as functions, and the method that the call stands for. */
const codecs = [
  [/Deserializer$/, 'deserialize'],
  [/Serializer$/, 'serialize'],
] as const;
const fillsReceiver = anyOf('(Parse|Merge)FromString (Copy|Merge)From');
const fillsArgument = anyOf('json_format.Parse(Dict)?');
const caches = anyOf('lru_cache cache');
const changes = anyOf('append extend setdefault update pop');

const savesJob = anyOf('start_workflow enqueue(_(at|in|call))? async_task');

/** Temporal, RQ and Django Q only save which function to run, and another process runs it. */
function saveJob(ev: Evaluator, call: Call): Value | undefined {
  const isJob = savesJob.test(call.name) && closuresIn(call.args.slice(0, 2)).length > 0;
  const data = [...call.args.entries()].flatMap(([place, arg]) => (arg.kind === 'closure' ? [] : place));
  return isJob ? ev.callLibrary(picking(call, data)) : undefined;
}

/** Nothing marks a call as a construction but the convention that a class has a capital. */
const isClassName = (name: string): boolean => /^[A-Z]/.test(name) && /[a-z]/.test(name);

/** What Python itself does between the user's functions. */
export class PythonHost implements Host {
  readonly setupCalls = [];
  private readonly cached = new Map<FunctionDecl, Value>();

  instancesOf(): Obj[] {
    return [];
  }

  member(object: Obj, name: string, _: Evaluator, at: Span): Value | undefined {
    const isEnviron = object.path === 'os' && name === 'environ';
    return isEnviron
      ? new Obj({
          at,
          name,
          parent: object,
          module: 'os',
          path: 'os.environ',
          unseen: 'the environment',
          native: environ,
        })
      : undefined;
  }

  call(call: Call, ev: Evaluator): Value | undefined {
    const { name, receiver } = call;
    const [object] = objectsOf(receiver);
    if (call.isOfValue) {
      const builtin =
        object?.parent || object?.module
          ? undefined
          : (builtins.get(object?.path ?? '') ?? implicit.get(object?.path ?? ''));
      const codec = codecs.find(([type]) => type.test(object?.type?.name ?? ''))?.[1];
      if (codec && !object?.decl) return ev.callLibrary({ ...call, name: codec, isOfValue: false, use: 'used' });
      return (
        builtin?.(ev, call) ?? (receiver && callSpecial(ev, call, receiver, '__call__', call.args)) ?? drain(ev, call)
      );
    }
    if (!receiver)
      return (implicit.get(name) ?? builtins.get(name))?.(ev, call) ?? this.create(call, ev) ?? drain(ev, call);
    const dotted = object?.module === undefined ? '' : `${object.path?.split('.').at(-1)}.${name}`;
    const model = functions.get(dotted) ?? settingsFunctions.get(dotted) ?? concurrencyFunctions.get(dotted);
    // A protocol buffer is filled in place.
    const filled = fillsArgument.test(dotted) ? call.args[1] : fillsReceiver.test(name) ? receiver : undefined;
    for (const message of objectsOf(filled)) absorb(message, call.args);
    const text = textOf(receiver);
    return (
      model?.(ev, call) ??
      callMissingMethod(ev, call) ??
      dispatchingMethods.get(name)?.(ev, call) ??
      callDict(ev, call) ??
      dumpFields(ev, call) ??
      saveJob(ev, call) ??
      callBatchingWriter(ev, call) ??
      concurrencyMethods.get(name)?.(ev, call) ??
      (name === '__contains__' ? isAmong(call) : undefined) ??
      (text === undefined ? undefined : this.onText(call)) ??
      (fillsArgument.test(dotted) ? ev.callLibrary({ ...call, name: 'loads' }) : undefined) ??
      (dotted ? this.create(call, ev) : this.onPayload(call)) ??
      drain(ev, call)
    );
  }

  construct(object: Obj, call: Call, ev: Evaluator): Value | undefined {
    const runner = runnerOf(call);
    if (runner) startInitializer(ev, object, call);
    if (runner) return Object.assign(object, { native: runner });
    if (object.decl) fillFields(ev, object, call);
    return undefined;
  }

  around(fn: FunctionDecl, call: Call, ev: Evaluator, run: () => Value): Value | undefined {
    if (fn.params.length > 0 || fn.owner || !fn.annotations?.some(({ name }) => caches.test(name)))
      return callGeneric(ev, fn, call, run) ?? decorated(ev, fn, call, () => onCalledClass(fn, call, run));
    return getOrInsert(this.cached, fn, () => ev.earlier(fn.at.file, run));
  }

  aroundEntry(fn: FunctionDecl, call: Call, ev: Evaluator, run: () => Value): Value {
    return decorated(ev, fn, call, run);
  }

  private create(call: Call, ev: Evaluator): Value | undefined {
    if (!isClassName(call.name) || namesOf(call.receiver).some((name) => ev.dialect.library.observers.test(name)))
      return undefined;
    const object = allocate(ev, { ...typeRef(call.name), from: call.module }, undefined, call.at);
    object.parent = objectsOf(call.receiver)[0];
    const built = construct(ev, object, undefined, call.args, call.syntax, call.at);
    const isBounded = call.args.some((size) => primitiveOf(size) !== 0);
    if (object.collection?.isQueue && isBounded) object.collection = { ...object.collection, whenFull: 'waits' };
    return built;
  }

  private onText({ name, args, at, receiver }: Call): Value | undefined {
    return (args.length > 0 && name !== 'replace') || name === 'split'
      ? derived(receiver ? [receiver, ...args] : args, at)
      : undefined;
  }

  /** Changing a parsed payload in place is no effect. */
  private onPayload({ name, receiver, args, at }: Call): Value | undefined {
    const [payload] = objectsOf(receiver);
    if (!payload || payload.collection || !changes.test(name) || !taintOf(payload)) return undefined;
    if (payload.taint?.isOutcome && name === 'update') return undefined;
    absorb(payload, args);
    return derived([payload], at);
  }
}
