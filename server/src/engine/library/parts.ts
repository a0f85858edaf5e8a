import { assuming } from '../assumptions';
import type { Evaluator } from '../evaluate/evaluator';
import type { Call } from '../extension';
import { derivedTaint, hasContent, mergeTaints, taintOf, type Taint } from '../taint';
import { lineagesOf, Obj, objectsIn, objectsOf, type Value } from '../values';
import { mapChoice } from '../choices';

/**
 * An object can come to hold a record without being assigned it: through a part, as in `request.Items.Add(order)`, or through
 * a call that fills it, as in `mapper.Map(order, row)`. That counts once the object is handed on, and not before, since the
 * object may as well be a worker with a buffer, whose other calls are no work.
 */

/** Verbs that put their arguments into their receiver, and verbs that fill one argument from the others. */
const fillsReceiver =
  /^(?:set|add|put|append|push|splice|extend|update|write|load|merge|copy_?from|parse|unmarshal|decode|read_?value)/i;
const fillsArgument =
  /^(?:(?:array|block)?copy|populate|merge|assign|parse|(?:de)?seriali[sz]e|define_?propert)|^(?:map|adapt|bind|fill|set(?:attr|value)?|update_?value|dump|print|heappush|add_?all|extend|defaults|get|read)$/i;
/** Verbs that give the content of their receiver, and verbs that do nothing with the content of what they are given. */
const givesContent = /^(?:build|to_?[a-z]|as_?[a-z]|seriali[sz]e|marshal)|^(?:get(?:value)?|array|string|bytes)$/i;
const ignoresContent = /^(?:close|release|dispose|rollback|free|return|reset|clear|register)/i;

const MAX_DEPTH = 3;
const MAX_PARTS = 60;

const filledWith = new WeakMap<Obj, Taint>();

/** The code makes it, and it is no client, queue or thread. */
const isData = (object: Obj): boolean =>
  (object.home ?? object.inputs) !== undefined &&
  !object.isService &&
  !object.signal &&
  !object.started &&
  !object.collection?.isQueue;

/** `{ timeout: 5 }` says how a call is to work. */
const isOptions = ({ type, collection, knownFields }: Obj): boolean =>
  !type && !collection && [...knownFields].length > 0;

export function fillWith(object: Obj, taint: Taint | undefined): void {
  if (hasContent(taint) && isData(object) && !hasContent(taintOf(object))) filledWith.set(object, taint);
}

/** Notes what an outside call may have put into the objects around it. */
export function noteFilling({ name, receiver, args, use, takesFailure, results = 1 }: Call): void {
  const [intoReceiver, intoArgument] = [fillsReceiver.test(name), fillsArgument.test(name)];
  if ((!intoReceiver && !intoArgument) || (use === 'used' && !(takesFailure && results === 1))) return;
  const given = derivedTaint([receiver, ...args]);
  if (!hasContent(given)) return;
  const chain = intoReceiver ? lineagesOf(receiver) : [];
  // `new StreamWriter(stream).Write(order)` fills the stream.
  const wrapped = objectsIn(chain.flatMap(({ inputs = [] }) => inputs));
  const targets = [
    ...chain,
    ...[...wrapped, ...(intoArgument ? objectsIn(args) : [])].filter((each) => !isOptions(each)),
  ];
  for (const target of targets) fillWith(target, assuming('filling', given));
}

/** What the parts of an object hold of a record, where the object itself is not seen to hold any. */
function taintOfParts(ev: Evaluator, object: Obj): Taint | undefined {
  if (!isData(object) || object === ev.frame.self || hasContent(taintOf(object))) return undefined;
  let left = MAX_PARTS;
  const searched = new Set<Obj>();
  const search = (holder: Obj, depth: number): Taint | undefined => {
    searched.add(holder);
    // A table that is saved now and then is state, and no buffer that each record has to leave.
    const own = taintOf(holder.collection?.isKeyed ? (holder.collection.element ?? holder) : holder);
    let found = hasContent(own) ? own : filledWith.get(holder);
    if (found ?? (depth === MAX_DEPTH || !holder.home)) return found;
    const parts = [...(holder.inputs ?? []), holder.collection?.element];
    for (const [, cell] of holder.knownFields) if (left-- > 0) parts.push(cell.lastValue);
    for (const part of objectsIn(parts)) {
      if (!isData(part) || searched.has(part) || searched.size >= MAX_PARTS) continue;
      found = mergeTaints([found, search(part, depth + 1)]);
    }
    return found;
  };
  const found = search(object, 0);
  const isRun = (method: string) => object.decl && ev.index.methods(object.decl, method).length > 0;
  return found && !ev.dialect.library.runMethods?.some(isRun) ? { ...found, isItem: false } : undefined;
}

export const holdsRecordInParts = (ev: Evaluator, value: Value): boolean =>
  ev.hasPolled && objectsOf(value).some((object) => taintOfParts(ev, object));

/** The same object, as one that holds what its parts hold. */
function withParts(ev: Evaluator, value: Value): Value {
  if (!holdsRecordInParts(ev, value)) return value;
  return mapChoice(value, (option) => {
    const taint = option.kind === 'object' ? taintOfParts(ev, option) : undefined;
    if (option.kind !== 'object' || !taint) return option;
    const { type, decl, typeFile, at, home, unseen, parent, name, inputs, fields } = option;
    return new Obj({ type, decl, typeFile, at, home, unseen, parent, name, inputs, fields, taint });
  });
}

/** The call as outside code gets it. */
export function handingOnParts(ev: Evaluator, call: Call): Call {
  if (!ev.hasPolled || ignoresContent.test(call.name)) return call;
  const isRead = call.use === 'used' && call.args.length === 0 && givesContent.test(call.name);
  const receiver = isRead && call.receiver ? withParts(ev, call.receiver) : call.receiver;
  const args = call.args.map((arg) => withParts(ev, arg));
  const isSame = receiver === call.receiver && args.every((arg, place) => arg === call.args[place]);
  return isSame ? call : { ...call, receiver, args };
}
