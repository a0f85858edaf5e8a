import { getOrInsert } from '../../support/memo';
import { readVariable } from '../process-environment';
import type { Evaluator } from '../evaluate/evaluator';
import { everyInstanceOf } from '../evaluate/injection';
import { derived, orElse } from '../evaluate/operators';
import { foundMethods, invokeFound } from '../evaluate/reflection';
import { asType, declarationOf } from '../evaluate/typing';
import type { Call } from '../extension';
import { eventsIn, type DoubtEvent } from '../../flow/flow';
import { typeRef } from '../../ir/ir';
import { summaryOf } from '../../ir/walk';
import { absorb, derivedTaint, hasContent, mergeTaints, noteSpread, taintOf } from '../taint';
import {
  lineagesOf,
  literal,
  nothing,
  Obj,
  objectsIn,
  objectsOf,
  optionsIn,
  optionsOf,
  primitiveOf,
  textOf,
  type Closure,
  type Value,
} from '../values';
import { runCallbacks } from './callbacks';
import { head } from './heads';
import { failUnnoticed } from './statuses';
import { roleOfType, rowsFor, type CallRole, type Row, type ValueRole } from './table';
import { staysUnflushed } from './writers';
import { closuresIn, collectionIn, tasksIn } from '../contents';
import { mapChoice, oneOf } from '../choices';
import { isAsync, operands, unseenCall } from './unseen-calls';

/** The models of calls that log, parse, convert, look something up or write. */

const rootOf = (call: Call): Obj | undefined => lineagesOf(call.receiver).at(-1);

export function computed(call: Call): Obj {
  const result = derived(operands(call), call.at);
  result.name = call.name;
  return result;
}

export function log(ev: Evaluator, call: Call, unchecked?: DoubtEvent): Value {
  // A level that is switched off changes nothing but the log.
  if (/^(?:is\w*)?enabled$/i.test(call.name)) return literal(true);
  const taint = derivedTaint(call.args);
  if (taint) ev.emitEvent('log', call.at, { call, taint, unchecked });
  // `timer.record(() -> save(record))` measures the work, which it runs in place.
  const [measured] = runCallbacks(ev, call, false);
  return measured ?? new Obj({ at: call.at, parent: objectsOf(call.receiver)[0] });
}

/** Text that spells a boolean or a number, as that value. */
export function converted(value: Value): Value {
  const text =
    value.kind === 'literal' && typeof value.value === 'string' ? value.value.trim().toLowerCase() : undefined;
  if (value.kind !== 'literal' || !text) return value;
  if (text === 'true' || text === 'false') return literal(text === 'true', value.at);
  return Number.isNaN(Number(text)) ? value : literal(Number(text), value.at);
}

const temporary = /(?:^|[^a-zA-Z]|[a-z](?=T))[tT]e?mp(?![a-z])|^mk[sd]temp$|^tmpdir$|^gettempdir$|Temporary/;

/** A path that is made by `createTempFile`, from `os.tmpdir()`, or of `"/tmp"`. */
function isTemporary(path: Value, depth = 4): boolean {
  const isPart = (part: Value) => depth > 0 && isTemporary(part, depth - 1);
  return optionsOf(path).some((option) =>
    option.kind === 'object'
      ? temporary.test(option.name ?? option.type?.name ?? '') ||
        [option.parent ?? nothing, ...(option.inputs ?? [])].some(isPart)
      : temporary.test(textOf(option) ?? ''),
  );
}

/** The functions that a subject runs in place for each item. */
const subscribers = new WeakMap<Obj, readonly Closure[]>();

export const valueModels: Record<ValueRole, (ev: Evaluator, call: Call, row: Row<CallRole>) => Value | undefined> = {
  log: (ev, call) => log(ev, call),
  printsUnchecked: (ev, call, { pairedWith }) => {
    const { fn } = ev.frame;
    const isChecked = fn !== undefined && [...summaryOf(fn).calls].some((name) => pairedWith?.test(name));
    // `new PrintWriter(System.out)` is a log like any other.
    const isConsole = objectsOf(call.receiver).some(({ inputs }) =>
      rowsFor(ev.dialect.library.calls, call.name, inputs?.[0]).some(({ role, on }) => role === 'log' && on),
    );
    if (isChecked || isConsole) return undefined;
    return log(ev, call, ev.doubtAt(call.at, { reason: 'unchecked', subject: call.name }));
  },
  returnsFailures: (ev, call) => {
    const taint = derivedTaint(call.args);
    if (!hasContent(taint)) return undefined;
    const result = unseenCall(ev, call, taint);
    if (call.use === 'awaited') ev.waitFor(result);
    failUnnoticed(ev, call, taint);
    return nothing;
  },
  head: (ev, call, row) => head(ev, call, row),
  parse: (ev, call) => {
    const result = computed(call);
    if (!hasContent(result.taint)) return undefined;
    ev.emitEvent('parse', call.at, { call, taint: result.taint });
    return asType(ev, result, call.typeArgs[0]);
  },
  parseInto: (ev, call, row) => valueModels.parse(ev, call, row) && valueModels.stage(ev, call, row),
  pure: (_, call) => computed(call),
  // `image.save(buffer)`. A stream that holds the record already is what the call reads, as in `bucket.save(key, buffer)`.
  fillsMemory: (ev, call, { into }) => {
    const stream = objectsIn(call.args).find(
      (each) => into?.test(each.type?.name ?? each.name ?? '') && !taintOf(each),
    );
    if (!stream) return undefined;
    absorb(stream, operands(call));
    return isAsync(ev, call) ? { kind: 'task', ids: [], result: computed(call) } : computed(call);
  },
  deletesFile: (_, call) => (call.args.some((arg) => isTemporary(arg)) ? computed(call) : undefined),
  tuple: (ev, { args, at, syntax }) => {
    const tuple = new Obj({ at, home: ev.region, inputs: args });
    args.forEach((value, place) =>
      ev.writeMember(tuple, `Item${place + 1}`, value, { site: at, at, valueAt: syntax[place]?.value.at }),
    );
    return tuple;
  },
  runsCallback: (ev, call) => {
    const run = () => runCallbacks(ev, call, true).at(-1) ?? nothing;
    if (closuresIn(call.args).length === 0) return undefined;
    const isAsyncCallback = ev.dialect.adoptsTasks && closuresIn(call.args).some(({ fns }) => fns[0]?.isAsync);
    return isAsync(ev, call) || isAsyncCallback ? ev.start(call.at, call.name, 'task', run) : run();
  },
  discards: () => nothing,
  startsCallback: (ev, call) => {
    if (closuresIn(call.args).length === 0) return undefined;
    const { ids } = ev.start(call.at, call.name, 'detached', () => runCallbacks(ev, call, true).at(-1) ?? nothing);
    for (const id of ids) id.survivesFailure = true;
    return new Obj({ at: call.at });
  },
  same: (_, { receiver }) =>
    receiver && (receiver.kind !== 'object' || receiver.native || receiver.collection) ? receiver : undefined,
  convert: (_, call) => {
    const source = call.args.find((arg) => arg.kind !== 'type');
    return source && !hasContent(taintOf(source)) && !call.syntax.some((arg) => arg.isOut)
      ? mapChoice(source, converted)
      : undefined;
  },
  orElse: (_, { receiver, args }) => receiver && orElse(receiver, () => args[0] ?? literal(false)),
  isBlank: (_, call) => {
    const text = primitiveOf(call.args[0]);
    return text === undefined ? computed(call) : literal(String(text ?? '').trim() === '');
  },
  random: (_, call) => new Obj({ at: call.at, randomAt: call.at }),
  duration: (_, call, { unit = 1 }) => {
    const amount = primitiveOf(call.args[0]);
    return typeof amount === 'number' ? literal(amount * unit, call.at) : computed(call);
  },
  environment: (ev, call) => {
    const name = textOf(call.args[0]);
    return name === undefined ? new Obj({ at: call.at, unseen: ev.quote(call.at) }) : readVariable(ev, name, call.at);
  },
  invoke: (ev, call) => {
    const { receiver } = call;
    // `methods[kind].Invoke(target, new object[] { record })`
    const hasItsForm = call.args.length === 2 && call.syntax[1]?.value.kind === 'list';
    const isReflective = objectsOf(receiver).some(({ type }) =>
      type ? type.name === ev.dialect.library.method : hasItsForm,
    );
    const found = isReflective ? invokeFound(ev, call) : undefined;
    const name = ev.quote(call.receiverAt ?? call.at);
    const result = found ?? (receiver && ev.callValue(receiver, { ...call, name }));
    if (found ?? (objectsOf(receiver).some((each) => each.isAsyncFunction) || call.name === 'DynamicInvoke'))
      for (const activity of tasksIn(result).flatMap((task) => task.ids)) activity.isUntyped = true;
    return result;
  },
  findMethod: (ev, call) => {
    const name = textOf(call.args[0]) ?? '';
    const { library } = ev.dialect;
    const named = [call.receiver ?? nothing, ...objectsOf(call.receiver).flatMap((object) => object.inputs ?? [])];
    const declared = optionsIn(named).flatMap((value) => {
      const decl = value.kind === 'type' ? value.decl : value.kind === 'object' && declarationOf(ev, value);
      return decl ? ev.index.methods(decl, name) : [];
    });
    const isAsync =
      declared.some((fn) => roleOfType(library, fn.returns) === 'task') || library.asynchronous.test(name);
    const method = new Obj({ at: call.at, name, isAsyncFunction: isAsync, type: typeRef(library.method ?? '') });
    foundMethods.set(method, { owner: call.receiver ?? nothing, name: call.args[0] ?? nothing });
    return method;
  },
  // `container.resolve(OrderService)`
  resolve: (ev, { args: [asked, other] }) => {
    const types = asked && !other ? optionsOf(asked).filter((option) => option.kind === 'type') : [];
    const found = types.flatMap((type) => (type.decl ? everyInstanceOf(ev, type) : []));
    return found.length > 0 ? oneOf(found, types.length === 1) : undefined;
  },
  register: (_, call) => new Obj({ at: call.at, parent: objectsOf(call.receiver)[0] }),
  stage: (_, call) => {
    const taint = derivedTaint(call.args);
    const lineage = lineagesOf(call.receiver);
    // It stays with the command or builder; the connection that made that outlives the item.
    const owned = lineage.slice(0, lineage.findIndex((link) => link.inputs ?? link.home) + 1 || lineage.length);
    if (taint) noteSpread();
    for (const link of owned)
      if (!link.isService && link.path === undefined) link.taint = mergeTaints([link.taint, taint]);
    return lineage[0] ?? computed(call);
  },
  // The callback is not run: the call that it spells out is saved, with its arguments.
  schedule: (ev, call) => {
    const [fn] = closuresIn(call.args);
    const saved = fn && eventsIn(ev.maybe(() => ev.callBack(fn, [new Obj({ at: call.at })], call.at)).flow);
    const taint = mergeTaints(saved?.map((event) => ('taint' in event ? event.taint : undefined)) ?? []);
    return fn && unseenCall(ev, { ...call, args: [] }, taint);
  },
  // What an earlier call gave back is in memory already.
  fetch: (ev, call) =>
    taintOf(call.receiver)?.isOutcome || collectionIn(call.receiver)
      ? undefined
      : unseenCall(ev, call, derivedTaint(operands(call))),
  task: (ev, call) =>
    call.declared ? undefined : unseenCall(ev, { ...call, use: 'awaited' }, derivedTaint(operands(call))),
  // The call returns at once, and nothing tells the caller when its work is done.
  handOff: (ev, call) => {
    if (call.declared) return undefined;
    ev.start(call.at, call.name, 'detached', () => ev.waitFor(unseenCall(ev, call, derivedTaint(operands(call)))));
    return new Obj({ at: call.at });
  },
  emit: (ev, call, row) => {
    const subjects = objectsOf(call.receiver);
    if (subjects.some((subject) => subject.delaysItems)) return valueModels.handOff(ev, call, row);
    const taint = derivedTaint(call.args);
    if (!hasContent(taint)) return undefined;
    const known = subjects.flatMap((subject) => subscribers.get(subject) ?? []);
    if (!subjects.some((subject) => subscribers.has(subject)))
      ev.doubt(call.at, { reason: 'subscribers', subject: call.name, call, taint });
    for (const subscriber of known) ev.callBack(subscriber, call.args, call.at);
    return nothing;
  },
  // It only takes note, and leaves the call to the rows after it.
  subscribe: (ev, call, { after }) => {
    const [subscriber] = closuresIn(call.args);
    if (!subscriber) return undefined;
    const chain = lineagesOf(call.receiver);
    if (!subscriber.fns.some((fn) => summaryOf(fn).awaits) && !chain.some(({ name = '' }) => after?.test(name))) {
      const isNew = ({ fns }: Closure) => fns[0] !== subscriber.fns[0];
      for (const link of chain) subscribers.set(link, [...(subscribers.get(link) ?? []).filter(isNew), subscriber]);
      return undefined;
    }
    for (const link of chain) getOrInsert(subscribers, link, () => []);
    const { flow } = ev.maybe(() => ev.callBack(subscriber, [new Obj({ at: call.at })], call.at));
    if (eventsIn(flow).some((event) => event.kind === 'call' || 'client' in event))
      for (const link of chain) link.delaysItems = true;
    return undefined;
  },
  finish: (ev, call) => {
    const staged = rootOf(call)?.staged;
    const own = [
      staged && ({ locations: [staged], facet: 'whole' } as const),
      ev.recentWork,
      derivedTaint(operands(call)),
    ];
    const result = unseenCall(ev, call, mergeTaints(own), true);
    if (staged) ev.emitEvent('hold', call.at, { location: staged, replaces: true });
    return result;
  },
  addUnsaved: (ev, call, row) => {
    const [root, from] = [rootOf(call), derivedTaint(call.args)];
    if (!root || !hasContent(from)) return undefined;
    const result = unseenCall(ev, call, from);
    root.staged ??= ev.locationAt(root, 'staged');
    ev.emitEvent('hold', call.at, {
      location: root.staged,
      from,
      replaces: false,
      ...(staysUnflushed(ev, call, row) && { needsFlush: true, call }),
    });
    return result;
  },
};
