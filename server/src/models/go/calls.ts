import type { Evaluator } from '../../engine/evaluate/evaluator';
import { derived } from '../../engine/evaluate/operators';
import { asType, declarationOf } from '../../engine/evaluate/typing';
import type { Call } from '../../engine/extension';
import { eventsIn, type Flow } from '../../flow/flow';
import type { Expr, FunctionDecl, TypeRef } from '../../ir/ir';
import { absorb, derivedTaint, hasContent, taintOf } from '../../engine/taint';
import { nothing, Obj, objectsIn, objectsOf, textOf, type Closure, type Value } from '../../engine/values';
import { builtins } from './builtins';
import { errorOf, fallibleResults, partsIn, tuple, withoutFailure } from './errors';
import { lateFailure } from './late-failure';
import { decoding, fallible, filling, library, redisClients } from './library';
import { LoopBody } from './ranges';
import { isGenerated } from '../../frontends/go/built-files';
import { addressed, BUILTIN, type Builtin } from '../../frontends/go/scope';
import { callForSettings } from './settings';
import { callStandard, isContext } from './standard';
import { noteResult } from './struct-copies';
import { endsInError, resultsIn } from '../../frontends/go/types';
import { promoting } from './wiring';
import { collectionIn } from '../../engine/contents';

/** What surrounds each call: its several results, and the error among them. */

function captured(ev: Evaluator, run: () => Value): { flow: Flow; value: Value } {
  let value: Value = nothing;
  return { flow: ev.capture(() => (value = run())), value };
}

/** A pool hands out a new client or an old one, and the old ones are those that it built before. */
function preferBuilt(value: Value): Value {
  if (value.kind !== 'choice') return value;
  const objects = objectsOf(value);
  const built = objects.find(({ home, native, collection }) => home && native && !collection);
  const isSame = (each: Obj) =>
    each.native === built?.native || (!each.home && each.inputs !== undefined && !each.taint);
  return built && objects.length > 1 && objects.every(isSame) ? built : value;
}

/** `var event T; decode(m.Value, &event)`: a variable that holds no object is filled through its address. */
function fillVariables(ev: Evaluator, { args, syntax, at }: Call): void {
  syntax.forEach(({ value: written }, index) => {
    const target = args[index]?.kind === 'literal' ? addressed(written) : undefined;
    if (target && hasContent(derivedTaint(args))) ev.assignTo(target, derived(args, at), { site: written, at });
  });
}

export function aroundOwnCall(fn: FunctionDecl, call: Call, ev: Evaluator, run: () => Value): Value | undefined {
  const { at, args } = call;
  fillVariables(ev, call);
  const results = resultsIn(fn.returns);
  // A function that only makes a logger or a span is not worth following.
  const isObserver = ({ name }: TypeRef) => library.observers.test(name);
  if (results.some(isObserver) && results.every((type) => isObserver(type) || type.name === library.token)) {
    const made = results.map((type) =>
      isObserver(type) ? new Obj({ at, type }) : (args.find(isContext) ?? new Obj({ at, type })),
    );
    return made.length > 1 ? tuple(ev, made, at) : made[0];
  }
  if (endsInError(results)) fallibleResults.set(at, results.length);
  if (!endsInError(results) && results.length < 2) {
    const result = preferBuilt(run());
    return (noteResult(ev, result, results[0]), result);
  }
  const { flow, value } = captured(ev, run);
  const parts = partsIn(ev, value, results.length, at).map((part, index) =>
    asType(ev, preferBuilt(part), results[index]),
  );
  noteResult(ev, parts[0], results[0]);
  if (endsInError(results)) parts.splice(-1, 1, errorOf(ev, flow, at));
  else ev.steps.push(...flow);
  return parts.length > 1 ? tuple(ev, parts, at) : parts[0];
}

/** Undefined where the workspace does not show the callee's signature. */
function declaredResults(ev: Evaluator, call: Call): readonly TypeRef[] | undefined {
  if (call.declared) return resultsIn(call.declared.returns);
  const [callee] = call.isOfValue ? objectsOf(call.receiver) : [];
  if (callee?.type?.name === 'func') return resultsIn(library.resultOf(callee.type));
  const signature = callee && declarationOf(ev, callee)?.methods.find((fn) => fn.name === '');
  return signature && resultsIn(signature.returns);
}

const isUntouched = ({ fields }: Obj): boolean =>
  [...fields.values()].every((cell) => cell.reaching().definitions.every(({ at }) => at === undefined));

/** In `event := reflect.New(kind).Interface(); json.Unmarshal(data, event)`, only the call shows that it is a pointer. */
function decodeInto(ev: Evaluator, { name, at }: Call, written: Expr, pointer: Value, decoded: Value): void {
  const taint = derivedTaint([decoded]);
  if (!decoding.test(name) || !hasContent(taint) || hasContent(taintOf(pointer))) return;
  for (const object of objectsOf(pointer)) if (object.inputs) absorb(object, [decoded]);
  if (written.kind === 'name' || written.kind === 'member')
    ev.assignTo(written, new Obj({ at, taint, unseen: ev.quote(at) }), { site: written, at });
}

/** What an unseen callee is given the address of, it may fill. */
function fillArguments(ev: Evaluator, call: Call, flow: Flow, result: Value): void {
  const isFiller = filling.test(call.name);
  const isUnseen = eventsIn(flow).some(({ kind }) => kind === 'call' || kind === 'parse');
  if (!isFiller && !isUnseen) return;
  const taint = derivedTaint([result]);
  call.syntax.forEach(({ value: written }, index) => {
    const [target, value = nothing] = [addressed(written), call.args[index]];
    const isLast = index === call.args.length - 1;
    const isPointer = value.kind === 'object' && value.home && (isFiller ? isLast : value.decl?.methods.length === 0);
    if (!target && !isPointer) return void (isLast && decodeInto(ev, call, written, value, result));
    const [object] = objectsOf(value);
    const isBlank = !object || (object.home && isUntouched(object) && !taintOf(object) && object.type?.from !== 'sync');
    if (object?.native ?? (!isFiller && !isBlank)) return;
    const unseen = ev.quote(call.at);
    if (object && !object.collection && value.kind === 'object') {
      Object.assign(object, { home: undefined, fields: new Map(), taint, unseen });
      object.unseenMembers.clear();
    } else if (target) ev.assignTo(target, new Obj({ at: call.at, taint, unseen }), { site: written, at: call.at });
    else if (object) Object.assign(object, { collection: undefined, home: undefined, taint, unseen });
  });
}

/** `func (f HandlerFunc) Handle(m Message) error`: the method runs with the function as its receiver. */
function callOnFunction(ev: Evaluator, receiver: Closure, call: Call): Value {
  const { heldAs: decl } = receiver;
  if (!decl || call.declared || !ev.index.methods(decl, call.name).some((fn) => fn.body))
    return ev.callValue(receiver, call);
  const plain = { ...receiver, heldAs: undefined };
  return ev.callMember(new Obj({ at: receiver.fns[0]?.at, home: ev.region, decl, hiddenCode: () => plain }), call);
}

/** A command on a Redis client reports through its result. One on a pipeline is only queued, and `Exec` reports. */
function isRedisCommand({ receiver }: Call): boolean {
  const [client] = objectsOf(receiver);
  const from = client?.type?.from ?? objectsIn(client?.inputs ?? [])[0]?.module;
  return redisClients.test(client?.type?.name ?? client?.name ?? '') && from?.includes('go-redis') === true;
}

/** A generator does not overlook an error, so in its `insert, _ := columns.InsertColumnSet(…)` the last result is none. */
const discardsLastResult = (ev: Evaluator, { use, results = 1, at }: Call): boolean =>
  (use === 'dropped' || results > 1) && !ev.index.modules.passes(at.file, isGenerated);

/** MQTT's `token := client.Publish(…); token.Wait()` gives no error there, but from `token.Error()`. */
const waitsForToken = ({ name, receiver }: Call): boolean =>
  name === 'Wait' && objectsOf(receiver).some((token) => token.name === 'Publish' && token.taint?.isOutcome);

export function aroundOutsideCall(call: Call, ev: Evaluator, run: () => Value): Value {
  const { at, receiver, name } = call;
  if (textOf(receiver) === BUILTIN) return builtins[name as Builtin](ev, call);
  if (receiver?.kind === 'object' && receiver.native instanceof LoopBody) return run();
  // `handlers[Placed](m)` is lowered as if `Placed` were a type argument.
  const table = call.isOfValue ? collectionIn(receiver)?.collection.element : undefined;
  if (table) return ev.callValue(table, { ...call, isOfValue: false });
  if (receiver?.kind === 'closure') return callOnFunction(ev, receiver, call);
  const embedded =
    receiver?.kind === 'object' && !call.isOfValue && !call.declared ? promoting(ev, receiver, name, at) : undefined;
  if (embedded) return ev.callMember(embedded, call);

  const standard = callForSettings(ev, call) ?? callStandard(ev, call);
  if (standard) return standard;

  const { flow, value } = captured(ev, run);
  const declared = declaredResults(ev, call);
  const returnsError = declared
    ? endsInError(declared)
    : call.takesFailure === true ||
      (call.use === 'dropped' && isRedisCommand(call)) ||
      (fallible.test(name) && discardsLastResult(ev, call) && !waitsForToken(call));
  if (declared && returnsError) fallibleResults.set(at, declared.length);
  const count = call.results ?? 1;
  const isQuiet = eventsIn(flow).every(({ kind }) => kind === 'note');
  const error = returnsError
    ? errorOf(ev, isQuiet ? [...flow, ...lateFailure(ev, call)] : flow, at)
    : (withoutFailure(ev, flow, at), undefined);
  fillArguments(ev, call, flow, value);
  if (count === 1) return error ?? value;
  const others = Array.from({ length: count - 1 }, () => derived([value], at));
  return tuple(ev, [value, ...others.slice(0, -1), error ?? others.at(-1) ?? nothing], at);
}
