import { Cell } from '../cells';
import type { Call } from '../extension';
import { emptyings } from '../../flow/flow';
import type { Argument, Expr, ExprOf, FunctionDecl } from '../../ir/ir';
import { summaryOf } from '../../ir/walk';
import { noteLoggingContinuation } from '../library/logging-continuations';
import { handingOnParts, noteFilling } from '../library/parts';
import { isFirstKind, outcomeOf } from '../library/results';
import { isObserver, rowsFor } from '../library/table';
import { derivedTaint, hasContent, taintOf } from '../taint';
import {
  holdsCode,
  isNull,
  lineageOf,
  literal,
  nothing,
  Obj,
  objectsIn,
  objectsOf,
  optionsOf,
  ready,
  test,
  type Closure,
  type Value,
} from '../values';
import { either, valueOfBranch } from './branch-values';
import { allocate, construct, constructBase } from './construction';
import { dispatch, overloadsAtRunTime, withoutDecorators } from './dispatch';
import { withMember } from './enums';
import type { Evaluator } from './evaluator';
import { followingOf } from './following';
import { variableOf } from './frame';
import { callHiddenCode } from './hidden-code';
import { leaveUnentered } from './invocation';
import { holderOf, lookUp } from './names';
import { derived } from './operators';
import { chooseOverload } from './overloads';
import { doubtRetryInCallback, isRetryOfCaller, jumpToStart } from './retry-by-recursion';
import { declarationOf } from './typing';
import { doubtIfUndeclared } from './unparsed';
import { closuresIn, collectionIn, tasksIn } from '../contents';
import { repeatsRunningCall } from './activations';
import { mapChoice, oneOf } from '../choices';

/** In `run(*args)`, a list whose elements are all in view gives them as arguments of their own. */
function evaluateArguments(ev: Evaluator, written: readonly Argument[]): Pick<Call, 'args' | 'syntax'> {
  const args = written.map((arg) => (arg.value.kind === 'declare' ? nothing : ev.evaluate(arg.value)));
  if (!ev.dialect.isDynamic || !written.some((arg) => arg.isSpread)) return { args, syntax: written };
  const pairs = written.flatMap((arg, position) => {
    const value = args[position] ?? nothing;
    const list = arg.isSpread && value.kind === 'object' ? value.collection : undefined;
    return list?.isListed
      ? [...list.added.values()].map((each) => [each, { value: arg.value }] as const)
      : [[value, arg] as const];
  });
  return { args: pairs.map(([value]) => value), syntax: pairs.map(([, arg]) => arg) };
}

export function evaluateCall(ev: Evaluator, expr: ExprOf<'call'>, use: Call['use']): Value {
  const { callee } = expr;
  const isNamed = callee.kind === 'member' || callee.kind === 'name';
  const receiver = callee.kind === 'member' ? ev.evaluate(callee.target) : undefined;
  const { args, syntax } = evaluateArguments(ev, expr.args);
  const call: Call = {
    at: expr.at,
    name: isNamed ? callee.name : '',
    // Room for what is filled in later keeps the copies of a call cheap.
    receiver: undefined,
    module: undefined,
    declared: undefined,
    receiverAt: callee.kind === 'member' ? callee.target.at : undefined,
    args,
    syntax,
    typeArgs: (isNamed ? (callee.typeArgs ?? []) : []).map((type) => ev.concrete(type)),
    use: expr.isTask ? 'awaited' : use,
    isImplicit: expr.isImplicit,
    results: expr.results,
    takesFailure: expr.takesFailure,
  };
  // What a callee leaves in an out argument is unknown, until a model or a body says better.
  for (const arg of expr.args) {
    if (arg.isOut) ev.assignTo(arg.value, derived(args, arg.value.at), { site: arg, at: arg.value.at });
  }
  if (callee.kind === 'base' || (callee.kind === 'member' && callee.target.kind === 'base')) return callBase(ev, call);
  const bound = isNamed ? ev.dialect.binderOf?.(expr.at.file)?.call(receiver, call, ev) : undefined;
  const result = bound ?? (receiver ? callMember(ev, receiver, call) : callBare(ev, callee, call));
  if (use !== 'dropped') return result;
  const dropped = tasksIn(result).flatMap((task) => task.ids);
  for (const activity of dropped) activity.droppedAt = expr.at;
  if (receiver?.kind === 'task') noteLoggingContinuation(receiver.ids, dropped, ev.steps.at(-1));
  return result;
}

function callBare(ev: Evaluator, callee: Expr, call: Call): Value {
  if (callee.kind !== 'name') return callValue(ev, ev.evaluate(callee), call);
  const holder = variableOf(ev.frame, call.name) && !ev.dialect.keepsMethodsApart ? undefined : holderOf(ev, call.name);
  if (holder) return callMember(ev, holder, call);
  const value = lookUp(ev, callee);
  if (value.kind !== 'object' || value.path !== call.name) return callValue(ev, value, call);
  const self = ev.dialect.modules ? undefined : ev.frame.self;
  return callOutside(ev, { ...call, receiver: self });
}

function callBase(ev: Evaluator, call: Call): Value {
  const { owner, self } = ev.frame;
  if (call.name === '' && owner && self)
    return (constructBase(ev, self, ev.index.whole(owner), call.args, call.syntax, call.at), nothing);
  const inherited = owner ? ev.index.methods(ev.index.whole(owner), call.name).filter((fn) => fn.owner !== owner) : [];
  // A mixin's `super()` leads on to the other bases of the object's own class.
  const all = inherited.length === 0 && self?.decl ? ev.index.methods(self.decl, call.name) : [];
  const fns = [...inherited, ...all.slice(all.findLastIndex((fn) => fn.owner === owner) + 1 || all.length)];
  const fn = chooseOverload(ev, fns, call.args, call.syntax);
  if (fn?.body) return enter(ev, fn, { ...call, receiver: self }, { self });
  return callOutside(ev, { ...call, receiver: self });
}

const isInert = (value: Value): boolean =>
  value.kind === 'object'
    ? !(value.native ?? value.started ?? value.signal ?? value.collection?.isQueue)
    : value.kind !== 'task';

/**
 * A callback does the same on any list of plain data, and on any receiver of which nothing is known, as in
 * `match(kind).with(a, onA).with(b, onB)`. Running it for each would multiply along the chain.
 */
function isAlikeForCallback(ev: Evaluator, receiver: Value, { name }: Call): boolean {
  if (receiver.kind !== 'object') return receiver.kind === 'literal';
  if ((receiver.native ?? receiver.decl ?? receiver.field(name)) || holdsCode(receiver)) return false;
  const { collection } = receiver;
  if (collection && !collection.isQueue && !collection.isKeyed && !taintOf(receiver))
    return optionsOf(collection.element ?? nothing).every(isInert);
  return (
    ev.dialect.isDynamic === true && !receiver.type && rowsFor(ev.dialect.library.calls, name, receiver).length === 0
  );
}

/** Makes the call on each value that `target` may be. */
function onEach(ev: Evaluator, target: Value, call: Call, event: (option: Value) => Value): Value {
  if (target.kind !== 'choice' && !isNull(target)) return event(target);
  const options = [...new Set(optionsOf(target))].filter((option) => !isNull(option));
  const isPlain = (option: Value) => option.kind === 'literal' || option.kind === 'test';
  // A failure that is kept for later is acted on only where there was one.
  const [only] = options.length === 1 && optionsOf(target).some(isNull) ? objectsOf(target) : [];
  if (only && objectsIn(only.inputs ?? []).some((input) => input.isCaughtFailure)) {
    const hasFailed = mapChoice(target, (option) => literal(!isNull(option)));
    return either(
      ev,
      hasFailed,
      call.at,
      () => event(only),
      () => nothing,
    );
  }
  if (options.length <= 1)
    return event(options[0] ?? new Obj({ at: call.at, unseen: ev.quote(call.receiverAt ?? call.at) }));
  if (options.every(isPlain) && call.args.every(isPlain)) return event(derived(options, call.at));
  const hasCallback = call.name !== '' && closuresIn(call.args).length > 0;
  if (hasCallback && options.length > 2 && options.every((option) => isAlikeForCallback(ev, option, call)))
    return event(options.find((option) => taintOf(option)) ?? collectionIn(target) ?? derived(options, call.at));

  // The links of one chain of outside calls, such as a builder's, need only one call.
  const isLink = (option: Value) =>
    option.kind === 'object' && !option.home && !option.decl && !option.native && !option.collection;
  const roots = new Set(objectsOf(target).map((object) => lineageOf(object).at(-1)));
  const link = options.find((option) => taintOf(option)) ?? options.at(-1);
  if (link && options.length > 2 && roots.size === 1 && options.every(isLink)) return event(link);

  // Whichever of several tasks it is, waiting for it waits for the one that was started on this path.
  const tasks = options.filter((option) => option.kind === 'task');
  if (tasks.length === options.length && tasks.every((task) => task.ids.length > 0)) {
    return event({
      kind: 'task',
      ids: tasks.flatMap((task) => task.ids),
      result: oneOf(tasks.map((task) => task.result)),
      taint: taintOf(target),
    });
  }

  const result = new Cell(ev.region);
  const run = (option: Value, index: number) => () => {
    ev.assign(result, event(option), { site: ev.frame.callContext.stable(call.at, `option ${index}`, () => ({})) });
    return true;
  };
  const { flows } = ev.alternatives(options.map(run));
  const isGuess = target.kind === 'choice' && target.isGuess;
  const returned = taintOf(result.readAny())?.locations ?? [];
  if (returned.length > 0) ev.steps.push(...emptyings(flows.flat(), ({ location }) => returned.includes(location)));
  ev.emit({ op: 'either', options: flows, guess: isGuess ? ev.quote(call.receiverAt ?? call.at) : undefined });
  return result.readAny() ?? nothing;
}

const isMethodOfModelled = ({ parent, inputs, taint }: Obj): boolean =>
  parent?.native?.call !== undefined && !inputs && !taint;

export function callValue(ev: Evaluator, callee: Value, call: Call): Value {
  return onEach(ev, callee, call, (option) => {
    if (option.kind === 'type') {
      const object = allocate(ev, option.type, option.decl, call.at);
      return construct(ev, object, option.decl, call.args, call.syntax, call.at);
    }
    // An imported function is a member of its module, whatever the file calls it. So is `consumer.poll` of its client.
    if (option.kind === 'object' && option.parent && option.name && (option.module ?? isMethodOfModelled(option)))
      return callMember(ev, option.parent, { ...call, name: option.name });
    if (option.kind !== 'closure') return callOutside(ev, { ...call, receiver: option, isOfValue: true });
    const fn = chooseOverload(ev, option.fns, call.args, call.syntax) ?? option.fns[0];
    const givesTask = () => fn && !option.isVoid && fn.returns?.name !== 'void' && summaryOf(fn).awaits;
    if (option.mayBeSuperseded && givesTask())
      ev.doubt(call.at, { reason: 'handlers', subject: call.name, taint: derivedTaint(call.args) });
    if (fn && option.isSuperseded && givesTask()) {
      ev.start(call.at, fn.name || 'an earlier handler', 'detached', () => ev.waitFor(enter(ev, fn, call, option)));
      return nothing;
    }
    const result = fn ? enter(ev, fn, call, option) : nothing;
    return option.isVoid && fn?.isAsync && !fn.name ? nothing : result;
  });
}

/** A result type's `Match` runs one of two callbacks, by how the call that made the result ended. */
function match(ev: Evaluator, target: Value, call: Call): Value | undefined {
  const [first, second, ...others] = closuresIn(call.args);
  if (!first || !second || others.length > 0 || target.kind !== 'choice') return undefined;
  const side = (fn: Closure) => ({
    site: fn.fns[0] ?? fn,
    make: () => ev.callBack(fn, [derived([target], call.at)], call.at),
  });
  const isFirst = mapChoice(target, (option) => isFirstKind(option, target) ?? test({ is: 'unknown' }));
  return valueOfBranch(ev, isFirst, side(first), side(second));
}

export function callMember(ev: Evaluator, target: Value, unbound: Call): Value {
  const matched = ev.dialect.library.matches?.test(unbound.name) ? match(ev, target, unbound) : undefined;
  if (matched) return matched;
  const outcome = outcomeOf(target, unbound.name, (option) => callMember(ev, option, unbound));
  if (outcome) return outcome;
  return onEach(ev, withoutDecorators(ev, target, unbound), unbound, (option) => {
    const receiver = withMember(ev, option, unbound.name);
    const call = { ...unbound, receiver, module: receiver.kind === 'object' ? receiver.module : undefined };
    const self = receiver.kind === 'object' ? ready(receiver) : undefined;
    const typeName = receiver.kind === 'type' ? receiver.type.name : self?.type?.name;
    // A logger of the workspace is followed like any other class, but only where it is given something to follow.
    if (typeName !== undefined && isObserver(ev.dialect.library, typeName) && !call.args.some(isRecordOrWork))
      return callOutside(ev, call);
    const decl = receiver.kind === 'type' ? receiver.decl : self && declarationOf(ev, self);

    const isOverridden = decl && self?.field(call.name)?.read()?.kind === 'closure' && !ev.index.field(decl, call.name);
    const fn =
      decl && !isOverridden ? chooseOverload(ev, ev.index.methods(decl, call.name), call.args, call.syntax) : undefined;
    const dispatched = self && dispatch(ev, self, decl, call, (candidates) => callMember(ev, candidates, unbound));
    if (dispatched) return dispatched;
    const overloads = fn && decl && overloadsAtRunTime(ev, decl, self, call);
    if (overloads) return callValue(ev, overloads, call);
    if (fn && (fn.body ?? !self?.field(call.name)))
      return enter(ev, fn, call, { self: fn.isStatic ? undefined : self });
    const isField = ev.dialect.keepsMethodsApart
      ? self?.field(call.name)?.read()?.kind === 'closure'
      : ((decl && ev.index.field(decl, call.name)) ?? self?.isModule ?? self?.field(call.name));
    if (isField && !self?.collection) return callValue(ev, ev.readMember(receiver, call.name, call.at), unbound);
    return callExtension(ev, receiver, call) ?? callOutside(ev, call);
  });
}

export function callExtension(ev: Evaluator, receiver: Value, call: Call): Value | undefined {
  const named = ev.index.extensions(call.name);
  if (named.length === 0) return undefined;
  const args = [receiver, ...call.args];
  const syntax = [{ value: { kind: 'unknown', at: call.receiverAt ?? call.at, parts: [] } } as const, ...call.syntax];
  const own = receiver.kind === 'object' && receiver.type ? ev.index.ancestors(receiver.type, receiver.decl) : [];
  const canReceive = ({ params: [first], typeParams, at }: FunctionDecl) => {
    const type = first?.type;
    if (!type || own.length === 0 || typeParams.includes(type.name) || own.some((each) => each.type.name === type.name))
      return true;
    // Outside types may be related in ways that cannot be seen.
    return !ev.index.resolve(type, at.file) && ev.dialect.defaultOf(type) === undefined;
  };
  // A modelled object's own method comes before an extension of that name.
  const isOwn = receiver.kind === 'object' && receiver.native?.has?.(call) === true;
  const fns = isOwn ? [] : named.filter((fn) => fn !== ev.frame.fn && canReceive(fn));
  const fn = receiver.kind === 'type' ? undefined : chooseOverload(ev, fns, args, syntax);
  return fn && enter(ev, fn, { ...call, receiver: undefined, args, syntax }, {});
}

const isRecordOrWork = (value: Value): boolean =>
  hasContent(taintOf(value)) || closuresIn([value]).length > 0 || tasksIn(value).length > 0;

/** A method that is read from its class is given its object as an argument: `Base.handle(self, record)`. */
function takesReceiverFirst(
  ev: Evaluator,
  { owner, isStatic }: FunctionDecl,
  self: Obj | undefined,
  first: Obj,
): boolean {
  const isOfClass = !self || (self.decl !== undefined && ev.statics.get(self.decl) === self);
  if (!owner || isStatic || !isOfClass || !ev.dialect.modules || !first.decl || first === self) return false;
  return ev.index.lineage(first.decl).includes(ev.index.whole(owner));
}

function enter(
  ev: Evaluator,
  fn: FunctionDecl,
  call: Call,
  { self, captured }: Pick<Closure, 'self' | 'captured'>,
): Value {
  const [first] = objectsOf(call.args[0]);
  if (first && takesReceiverFirst(ev, fn, self, first)) {
    const bound = { ...call, receiver: first, args: call.args.slice(1), syntax: call.syntax.slice(1) };
    return enter(ev, fn, bound, { self: first, captured });
  }
  if (isRetryOfCaller(ev, fn, call)) return (jumpToStart(ev, fn, call), nothing);
  doubtRetryInCallback(ev, fn, call);
  const following = fn.body && followingOf(ev, fn, call, { self, captured });
  if (!following || repeatsRunningCall(ev, fn, { self, captured, args: call.args }))
    return callOutside(ev, { ...call, declared: fn });
  const { at, syntax, typeArgs } = call;
  const spread = syntax.at(-1)?.isSpread ? objectsOf(call.args.at(-1))[0]?.collection : undefined;
  const args = spread?.isListed ? [...call.args.slice(0, -1), ...spread.added.values()] : call.args;
  const { limit, isAside } = following;
  const invocation = { at, args, syntax, typeArgs, self, captured, isAside };
  const run = () => (limit ? leaveUnentered(ev, fn, invocation, limit) : ev.invoke(fn, invocation));
  return ev.ask((each) => each.around?.(fn, call, ev, run)) ?? run();
}

function callOutside(ev: Evaluator, call: Call): Value {
  const hidden = callHiddenCode(ev, call, (code) => callValue(ev, code, { ...call, isOfValue: false }));
  if (hidden) return hidden;
  const run = () => {
    const made = handingOnParts(ev, call);
    if (ev.hasPolled) noteFilling(call);
    const native = made.receiver?.kind === 'object' ? made.receiver.native : undefined;
    return native?.call?.(made, ev) ?? ev.ask((each) => each.call?.(made, ev)) ?? ev.callLibrary(made);
  };
  doubtIfUndeclared(ev, call);
  return ev.dialect.aroundOutsideCall?.(call, ev, run) ?? run();
}
