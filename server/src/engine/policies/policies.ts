import type { Span } from '../../report/span';
import { memoizeWeak, memoizeWeakByKey } from '../../support/memo';
import type { Evaluator } from '../evaluate/evaluator';
import { derived } from '../evaluate/operators';
import type { Call, Extension, Native } from '../extension';
import { accountingForCallbacks, runCallbacks } from '../library/callbacks';
import { failable, raiseAgain } from '../library/failures-as-values';
import { derivedTaint, hasContent } from '../taint';
import { isNull, literal, nothing, Obj, objectsOf, primitiveOf, type Closure, type Value } from '../values';
import { strategiesIn, type Setting } from './settings';
import { runUnder, type Strategy } from './strategies';
import type { PolicyLibrary, PolicyRow } from './table';
import { closuresIn } from '../contents';
import { mapChoice } from '../choices';

/** Follows how the code builds a policy of a library that `table.ts` describes, and runs callbacks under it. */

const rowNamed = memoizeWeakByKey(
  (rows: readonly PolicyRow[], name: string) => rows.find((row) => row.name.test(name)) ?? null,
);

const ownRetry: PolicyRow = { role: 'retry', name: /^/ };
const recovery: PolicyRow = { role: 'recover', name: /^/ };

/** The policies that the code has registered, by key. */
const registered = memoizeWeak((_: Evaluator) => new Map<unknown, Policy>());

/** A policy, a builder of one, or an option for one. */
class Policy implements Native {
  constructor(
    readonly library: PolicyLibrary,
    public settings: readonly Setting[] = [],
    private readonly isBuilder = false,
    /** The function that it has been put around. */
    private readonly decorated?: Closure,
  ) {}

  call(call: Call, ev: Evaluator): Value | undefined {
    const { library, decorated } = this;
    const row = rowNamed(library.calls, call.isOfValue ? '' : call.name);
    if (decorated && (call.isOfValue || row?.role === 'run'))
      return this.run(ev, call, () => ev.waitFor(ev.callBack(decorated, call.args, call.at)), row);
    const [fn, second] = call.args.flatMap((arg) => callbacksIn(library, arg));
    const next = (settings: readonly Setting[], around = decorated) =>
      new Policy(library, [...this.settings, ...settings], this.isBuilder, around);
    switch (row?.role) {
      case 'run':
      case 'capture': {
        if (!fn) return undefined;
        const options = row.retries ? [{ row: { ...ownRetry, attempts: row.attempts }, at: call.at, values: [] }] : [];
        const recovering = row.recovers && second ? [{ row: recovery, at: call.at, values: [second] }] : [];
        const all = [...options, ...settingsAmong(ev, library, call), ...recovering];
        return next(all).run(ev, call, () => attempt(ev, library, fn, call), row);
      }
      case 'decorate':
        return fn && policyAt(call, next(settingsAmong(ev, library, call), fn));
      case 'register':
        return register(ev, library, call);
      case 'lookUp':
        return policyAt(call, registered(ev).get(primitiveOf(call.args[0])) ?? new Policy(library, ['unseen']));
      default: {
        if (!row && hasContent(derivedTaint(call.args))) return undefined;
        const added = next(settingsOf(ev, library, row, call));
        const isInPlace = this.isBuilder || call.use === 'dropped';
        if (isInPlace && !this.settings.some((each) => typeof each === 'object' && each.at === call.at))
          this.settings = added.settings;
        const give = () => policyAt(call, isInPlace ? this : added);
        return row ? give() : accountingForCallbacks(ev, call, give);
      }
    }
  }

  private run(ev: Evaluator, call: Call, once: () => Value, row: PolicyRow | null): Value {
    const at = call.receiverAt ?? call.at;
    const run = () => runUnder(ev, strategiesIn(this.settings), at, once);
    const guarded = this.settings.includes('unseen') && row?.role !== 'capture' ? () => doubting(ev, call, run) : run;
    const all = row?.role === 'capture' ? () => capturing(ev, this.library, at, guarded) : guarded;
    const isAsync = row?.isAsync ?? ev.dialect.library.asynchronous.test(call.name);
    // The callback may start a task under the call's own name, and one name would make the two the same.
    return isAsync
      ? ev.start(call.at, call.receiverAt ? `${ev.quote(at)}.${call.name}` : call.name, 'task', all)
      : all();
  }
}

const policyAt = ({ at, name, args, receiver }: Call, native: Policy): Obj =>
  new Obj({ at, name, inputs: args, parent: objectsOf(receiver)[0], native });

function callbacksIn({ callbackMethods = [] }: PolicyLibrary, value: Value): Closure[] {
  const methods = objectsOf(value).flatMap((object) =>
    callbackMethods.flatMap((name) => object.field(name)?.read() ?? []),
  );
  return closuresIn([value, ...methods]).slice(0, 1);
}

function attempt(ev: Evaluator, { givesRethrow }: PolicyLibrary, fn: Closure, call: Call): Value {
  const { at, args } = call;
  if (!givesRethrow) {
    const state = args.filter((arg) => arg.kind !== 'closure');
    return runCallbacks(ev, { ...call, receiver: undefined, args: [fn, ...state] }, true)[0] ?? nothing;
  }
  const rethrow = new Obj({ at, native: { call: () => (raiseAgain(ev, at), nothing) } });
  return ev.waitFor(ev.callBack(fn, [rethrow, derived([], at)], at));
}

/** An unseen policy may swallow a failure as well as pass it on. */
function doubting(ev: Evaluator, call: Call, run: () => Value): Value {
  let result: Value = nothing;
  const body = ev.capture(() => (result = run()));
  const cleanup = ev.capture(() =>
    ev.doubt(call.at, { reason: 'policy', subject: ev.quote(call.receiverAt ?? call.at) }),
  );
  ev.emit({ op: 'try', body, handlers: [], cleanup });
  return result;
}

function capturing(ev: Evaluator, { captured }: PolicyLibrary, at: Span, run: () => Value): Value {
  const { result, failure } = failable(ev, at, run);
  if (!captured) return derived([result], at);
  const members = new Map([
    [captured.result, result],
    [captured.failure, failure],
    [captured.outcome, mapChoice(failure, (option) => literal(isNull(option) ? captured.succeeded : captured.failed))],
  ]);
  return new Obj({ at, native: { member: (name) => members.get(name) } });
}

/** `registry.Add("db", policy)`, or `AddResiliencePipeline("db", builder => …)`. */
function register(ev: Evaluator, library: PolicyLibrary, call: Call): Value | undefined {
  const [key, given = nothing] = call.args;
  const [fill] = closuresIn([given]);
  const policy = fill ? new Policy(library, [], true) : policyOf(ev, given);
  if (!policy) return undefined;
  if (fill) ev.callBack(fill, [policyAt(call, policy)], call.at);
  if (primitiveOf(key) !== undefined) registered(ev).set(primitiveOf(key), policy);
  return call.receiver ?? nothing;
}

/** What a call's arguments say: named ones, the members of an object of options, and options that are calls. */
function settingsAmong(ev: Evaluator, library: PolicyLibrary, { args, syntax, at }: Call, wraps = false): Setting[] {
  const option = (name: string | undefined, value: Value): Setting[] => {
    const row = name === undefined ? null : rowNamed(library.calls, name);
    return [...(row ? [{ row, at, values: [value] }] : []), ...(policyOf(ev, value)?.settings ?? [])];
  };
  return args.flatMap((arg, position): Setting[] => {
    const [object] = objectsOf(arg);
    const listed = wraps && object?.collection?.isListed ? [...object.collection.added.values()] : [arg];
    if (wraps)
      return listed.flatMap((each) => [...(policyOf(ev, each)?.settings ?? ['unseen' as const]), 'end' as const]);
    const members = object?.home && !object.native && !object.taint ? [...object.knownFields] : [];
    return [
      ...option(syntax[position]?.name, arg),
      ...members.flatMap(([name, cell]) => option(name, cell.read() ?? nothing)),
    ];
  });
}

function settingsOf(ev: Evaluator, library: PolicyLibrary, row: PolicyRow | null, call: Call): Setting[] {
  const isOption = (value: Value, position: number) =>
    value.kind !== 'closure' &&
    (policyOf(ev, value) !== undefined || rowNamed(library.calls, call.syntax[position]?.name ?? ' ') !== null);
  const values = call.args.filter((value, position) => !isOption(value, position));
  const own = row ? [{ row, at: call.at, values, types: row.role === 'handle' ? call.typeArgs : [] }] : [];
  const options = settingsAmong(ev, library, call, row?.role === 'wrap');
  return [...own, ...options, ...(options.length > 0 && row?.role !== 'handle' ? ['end' as const] : [])];
}

const typeRowIn = memoizeWeakByKey((libraries: readonly PolicyLibrary[], name: string) => {
  const library = libraries.find(({ types = [] }) => rowNamed(types, name));
  const row = library?.types && rowNamed(library.types, name);
  return row ? { library, row } : null;
});

const libraryFrom = memoizeWeakByKey(
  (libraries: readonly PolicyLibrary[], module: string) => libraries.find(({ from }) => from?.test(module)) ?? null,
);

const libraryOwning = memoizeWeakByKey(
  (libraries: readonly PolicyLibrary[], name: string) => libraries.find(({ anywhere }) => anywhere?.test(name)) ?? null,
);

/** A policy that the code has built, or one of which the type or the static name says all that matters. */
function policyOf(ev: Evaluator, value: Value | undefined, values: readonly Value[] = []): Policy | undefined {
  const { policies } = ev.dialect.library;
  const [object, other] = objectsOf(value);
  if (!object || other || !policies || object.decl) return undefined;
  if (object.native) return object.native instanceof Policy ? object.native : undefined;
  const name = object.type?.name ?? (object.path === undefined ? undefined : object.name);
  const typed = name === undefined ? null : typeRowIn(policies, name);
  const at = object.at ?? { file: ev.frame.file, start: 0, end: 0 };
  if (typed) return new Policy(typed.library, [{ row: typed.row, at, values }], typed.row.isBuilder);
  const library = object.module === undefined || object.taint ? null : libraryFrom(policies, object.module);
  return library ? new Policy(library) : undefined;
}

/** Gives a new object of a policy's type its behaviour. */
export function constructPolicy(ev: Evaluator, object: Obj, call: Call): void {
  const policy = policyOf(ev, object, call.args);
  if (!policy) return;
  policy.settings = [...policy.settings, ...settingsAmong(ev, policy.library, call)];
  object.native = policy;
}

function callPolicy(call: Call, ev: Evaluator): Value | undefined {
  if (objectsOf(call.receiver)[0]?.native) return undefined;
  const { policies } = ev.dialect.library;
  const owner = policies && !call.declared ? libraryOwning(policies, call.name) : null;
  const policy = policyOf(ev, call.receiver) ?? (owner ? new Policy(owner, ['unseen']) : undefined);
  return policy?.call(call, ev);
}

export const policyCalls: Extension = { call: callPolicy };

/** What a value does when it is put around a function, as a decorator is. Undefined if it is no policy. */
export function strategiesOf(ev: Evaluator, value: Value): Strategy[] | undefined {
  const policy = policyOf(ev, value);
  const [object] = objectsOf(value);
  // A bare `@retry` is the call with no arguments.
  const row = policy && !object?.native ? rowNamed(policy.library.calls, object?.name ?? ' ') : null;
  const bare = row && object?.at ? [{ row, at: object.at, values: [] }] : [];
  return policy && strategiesIn([...policy.settings, ...bare]);
}
