import type { Span } from '../../report/span';
import { Cell } from '../cells';
import type { DoubtReason } from '../doubts';
import { unwrittenCall } from '../extension';
import type { StartKind } from '../../flow/flow';
import type { Argument, FunctionDecl, Parameter, TypeDecl, TypeRef } from '../../ir/ir';
import { summaryOf } from '../../ir/walk';
import { addElement, newList } from '../library/collections';
import { doubtIfGeneratorUnrun } from '../library/laziness';
import { roleOfType } from '../library/table';
import { bindTypeParams } from '../../index/program-index';
import { derivedTaint, hasContent, taintOf } from '../taint';
import {
  holdsCode,
  nothing,
  noTypeArguments,
  Obj,
  objectsOf,
  ready,
  type Closure,
  type TypeArguments,
  type Value,
} from '../values';
import { construct, constructBase, namedArguments } from './construction';
import type { Evaluator } from './evaluator';
import { carriesRecord, distanceOf, isWanted } from './following';
import type { Frame } from './frame';
import { derived } from './operators';
import { isNamed, positionsOf } from './overloads';
import { unlessRestart } from './restarts';
import { withRetries } from './retry-by-recursion';
import { asType } from './typing';
import { capturedBy, closuresIn } from '../contents';
import { activationOf, isRunning, repeatsRunningCall, sinceLastLink } from './activations';

/** Calls are followed this deep, and deeper on a record's way; past that a callee is a doubt. */
const MAX_CALL_DEPTH = { usual: 24, ofRecord: 64 };

export interface Invocation {
  readonly at: Span;
  readonly self?: Obj;
  readonly args: readonly Value[];
  readonly syntax?: readonly Argument[];
  readonly typeArgs?: readonly TypeRef[];
  readonly captured?: Frame;
  /** It is given no record, but may finish or lose one. */
  readonly isAside?: boolean;
}

/** How often a function may be running at once, on other objects or with other callbacks. */
const MAX_NESTING = 4;

/** The limit that keeps a function from being entered, if one does. */
export function limitOn(ev: Evaluator, fn: FunctionDecl): DoubtReason | undefined {
  if (!ev.budget.allowsCall(ev.wanted.has(fn) ? 'leading' : !fn.owner || fn.isConstructor ? 'building' : 'other'))
    return 'budget';
  if (ev.frame.callContext.chain.length >= MAX_CALL_DEPTH[ev.budget.handler ? 'ofRecord' : 'usual']) return 'depth';
  return sinceLastLink(ev).filter((each) => each.fn === fn).length >= MAX_NESTING ? 'recursion' : undefined;
}

export const canEnter = (ev: Evaluator, fn: FunctionDecl): boolean =>
  fn.body !== undefined && !limitOn(ev, fn) && !isRunning(ev, fn);

/** Leaves a body unentered. That takes a reason, and is a doubt for whatever the call is given. */
export function leaveUnentered(
  ev: Evaluator,
  fn: FunctionDecl,
  { at, self, args, captured }: Invocation,
  reason: DoubtReason,
): Value {
  const given = [...args, ...(self ? [self] : [])];
  const closures = [...closuresIn(args), ...(captured ? [{ kind: 'closure', fns: [fn], captured } as const] : [])];
  const taint = derivedTaint([...given, ...closures.flatMap(capturedBy)]);
  const reach = hasContent(taint) ? { taint } : ({ waitsFor: 'anything' } as const);
  ev.doubt(at, { reason, subject: fn.name || 'the callback', ...reach });
  ev.noteWork(taint);
  if (hasContent(taint) && !ev.isFirstPass) ev.budget.noteLimitReached();
  const result = Object.assign(derived(given, at), { name: fn.name, unseen: ev.quote(at) });
  return fn.isAsync ? result : asType(ev, result, fn.returns);
}

/** What the type parameters of `owner` are in this object. */
export function typeArgumentsOf(ev: Evaluator, object: Obj | undefined, owner: TypeDecl | undefined): TypeArguments {
  if (!object?.type || !owner?.typeParams.length) return noTypeArguments;
  const ancestor = ev.index.ancestors(object.type, object.decl).find((each) => each.decl === ev.index.whole(owner));
  return bindTypeParams(owner.typeParams, ancestor?.type.args ?? []);
}

function typeArgumentsIn(ev: Evaluator, fn: FunctionDecl, call: Invocation): TypeArguments {
  const outer = call.captured?.typeArgs ?? typeArgumentsOf(ev, call.self, fn.owner);
  if (fn.typeParams.length === 0) return outer;
  const inferred = fn.params.flatMap((param, index) => {
    const type = objectsOf(call.args[index])[0]?.type;
    return param.type && type && fn.typeParams.includes(param.type.name) ? [[param.type.name, type] as const] : [];
  });
  return new Map([...outer, ...inferred, ...bindTypeParams(fn.typeParams, call.typeArgs ?? [])]);
}

function frameFor(ev: Evaluator, fn: FunctionDecl, call: Invocation, isOnRecordsWay: boolean): Frame {
  const { captured, self } = call;
  return ev.newFrame({
    file: fn.at.file,
    fn,
    owner: fn.owner ?? captured?.owner,
    self,
    captured,
    typeArgs: typeArgumentsIn(ev, fn, call),
    callContext: ev.frame.callContext.into(fn, call.at),
    distance: isOnRecordsWay ? 0 : distanceOf(ev, fn, captured),
  });
}

function fromSpread(ev: Evaluator, call: Invocation, { name, at }: Parameter): Value | undefined {
  if (!call.syntax?.some((arg) => arg.isNamedSpread)) return undefined;
  const named = namedArguments(ev, call);
  const unseen = () => Object.assign(derived([named], at), { name });
  return named.fields.get(name)?.read() ?? (named.unseen === undefined ? undefined : unseen());
}

function bindParameters(ev: Evaluator, fn: FunctionDecl, call: Invocation): void {
  const positions = positionsOf(fn, call.args.length, call.syntax);
  fn.params.forEach((param, index) => {
    const position = positions[index] ?? -1;
    let value =
      call.args[position] ??
      fromSpread(ev, call, param) ??
      (param.fallback && ev.evaluate(param.fallback, { expected: param.type }));
    const isWhole = !ev.dialect.isDynamic || call.syntax?.[position]?.isSpread === true;
    if (param.isRest && !(isWhole && objectsOf(value)[0]?.collection)) {
      const rest = (value = newList(ev, param.at, { isListed: true }));
      for (const extra of call.args.filter((_, place) => place >= index && !isNamed(call.syntax?.[place])))
        addElement(ev, rest, extra, extra, param.at);
    }
    const isOthers = (name: string) => !fn.params.some((each) => each.name === name);
    // An entry point's caller cannot be seen, and may name anything.
    if (param.isNamedRest) value = (call.syntax ? undefined : call.args[index]) ?? namedArguments(ev, call, isOthers);
    const cell = new Cell(ev.region, param.type && ev.concrete(param.type));
    if (ev.dialect.isDynamic && call.syntax?.every((arg) => !arg.isSpread)) value ??= nothing;
    value ??= new Obj({ at: param.at, name: param.name, unseen: param.name });
    cell.define({ site: param, value: asType(ev, value, param.type), region: ev.region, at: param.at });
    ev.frame.variables.set(param.name, cell);
  });
}

function chainConstructor(ev: Evaluator, { chain, owner, at }: FunctionDecl, self: Obj): void {
  const syntax = chain?.args ?? [];
  const args = syntax.map((arg) => ev.evaluate(arg.value));
  if (owner && chain?.to === 'this') construct(ev, self, ev.index.whole(owner), args, syntax, at);
  else if (owner) constructBase(ev, self, ev.index.whole(owner), args, syntax, at);
}

const isWrittenBack = ({ isOut, isRef }: Argument): boolean => (isOut ?? isRef) === true;

function writeBack(ev: Evaluator, fn: FunctionDecl, frame: Frame, call: Invocation): void {
  positionsOf(fn, call.args.length, call.syntax).forEach((position, index) => {
    const arg = call.syntax?.[position];
    const value = arg && isWrittenBack(arg) && frame.variables.get(fn.params[index]?.name ?? '')?.read();
    if (value) ev.assignTo(arg.value, value, { site: arg, at: arg.value.at });
  });
}

function run(ev: Evaluator, fn: FunctionDecl, frame: Frame, call: Invocation): Value {
  const { region } = ev;
  ev.activations.push(activationOf(fn, call));
  const body = ev.inFrame(frame, () =>
    ev.capture(() => {
      bindParameters(ev, fn, call);
      if (fn.isConstructor && !fn.isStatic && call.self && !ev.dialect.isDynamic) chainConstructor(ev, fn, call.self);
      withRetries(ev, fn, () => fn.body && ev.execute(fn.body()));
    }),
  );
  ev.activations.pop();
  for (; ev.region !== region && ev.region.parent; ev.region = ev.region.parent) ev.region.state = 'closed';
  if (body.length > 0) ev.emit({ op: 'block', label: frame.result, body });

  if (call.syntax?.some(isWrittenBack)) writeBack(ev, fn, frame, call);
  const declared = fn.isAsync ? fn.returns?.args[0] : fn.returns;
  return ev.inFrame(frame, () => asType(ev, frame.result.readAny() ?? nothing, declared));
}

/** Each handler that a generator yields is another element, although the same loop body runs for it. */
function inRounds(ev: Evaluator, body: (element: Value) => void): (element: Value) => void {
  let count = 0;
  return (element) => {
    const { round } = ev;
    if (holdsCode(element) && !taintOf(element)) ev.round = `${round} ${count++}`;
    body(element);
    ev.round = round;
  };
}

function startKindOf(ev: Evaluator, fn: FunctionDecl): StartKind {
  if (!summaryOf(fn).awaits) return 'eager';
  return fn.returns && roleOfType(ev.dialect.library, fn.returns) !== 'task' ? 'detached' : 'task';
}

/** Evaluates a function's body in place of a call to it. */
export function invoke(ev: Evaluator, fn: FunctionDecl, call: Invocation): Value {
  if (!fn.body || repeatsRunningCall(ev, fn, call)) return derived(call.args, call.at);
  const carries = carriesRecord(call.args, call.self);
  const enter = () => invokeWithinLimits(ev, fn, call, !ev.isFirstPass && (carries || call.isAside === true));
  const callSite = ev.callSites.get(fn);
  const pay = () => {
    if (carries && (!ev.isFirstPass || isWanted(ev, fn))) return ev.budget.forRecord(enter);
    if (callSite) return ev.budget.forCallSite(fn, callSite, enter);
    return call.isAside && !ev.wanted.has(fn) ? ev.budget.forAside(enter) : enter();
  };
  const receiver = call.self ?? call.captured;
  if (!receiver || call.args.some((arg) => hasContent(taintOf(arg)) || holdsCode(arg))) return pay();
  if (ev.budget.isRepeatedTooOften(fn, receiver, ev.isFirstPass)) return leaveUnentered(ev, fn, call, 'budget');
  return unlessRestart(ev, fn, call, () => ev.budget.countingRepeats(fn, receiver, pay));
}

function invokeWithinLimits(ev: Evaluator, fn: FunctionDecl, call: Invocation, isOnRecordsWay: boolean): Value {
  const limit = limitOn(ev, fn);
  if (limit) return leaveUnentered(ev, fn, call, limit);
  if (call.self) ready(call.self);
  ev.noteEntered(fn);
  if (call.args.some((arg) => hasContent(taintOf(arg)))) ev.filesWithRecords.add(fn.at.file);
  const frame = frameFor(ev, fn, call, isOnRecordsWay);
  if (summaryOf(fn).yields) {
    doubtIfGeneratorUnrun(ev, fn, call.at, call.args);
    const iterate = (body: (element: Value) => void) =>
      void run(ev, fn, { ...frame, onYield: inRounds(ev, body) }, call);
    return new Obj({ at: call.at, native: { iterate } });
  }
  const body = () =>
    ev.summaries.apply(ev, frame, call, () => run(ev, fn, frame, call)) ?? leaveUnentered(ev, fn, call, 'budget');
  if (!fn.isAsync) return body();
  const task = ev.start(call.at, fn.name || 'the asynchronous function', startKindOf(ev, fn), () =>
    ev.dialect.adoptsTasks ? ev.waitFor(body()) : body(),
  );
  for (const activity of task.ids) activity.fn = fn;
  return task;
}

/** Calls a function value on behalf of library code, which passes as many of `args` as it takes. */
export function callBack(ev: Evaluator, closure: Closure, args: readonly Value[], at: Span): Value {
  const fn = closure.fns.find((each) => each.params.length === args.length) ?? closure.fns[0];
  if (!fn) return nothing;
  const { self, captured } = closure;
  const run = () => invoke(ev, fn, { at, self, captured, args });
  if (!fn.annotations?.some(({ expression }) => expression)) return run();
  const call = { ...unwrittenCall(fn.name, at, args), receiver: self, use: 'used' } as const;
  return ev.ask((each) => each.aroundEntry?.(fn, call, ev, run)) ?? run();
}
