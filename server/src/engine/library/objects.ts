import { constructSignal } from '../concurrency/signals';
import { libraryWorker } from '../concurrency/workers';
import type { Evaluator } from '../evaluate/evaluator';
import { derived } from '../evaluate/operators';
import type { Call } from '../extension';
import { constructPolicy } from '../policies/policies';
import { derivedTaint, hasContent } from '../taint';
import { nothing, objectsOf, primitiveOf, ready, type Obj, type Value } from '../values';
import { addElements } from './collections';
import { noteNewBuilder } from './gathering';
import { repeat, takeFrom } from './iteration';
import { roleOfType } from './table';
import { setDeadline, spawn } from './tasks';
import { capturedBy, closuresIn, collectionIn } from '../contents';

/** `new Timer(tick, state, due, period)`. A period of zero or less, or one that cannot be seen, may mean "once". */
function repeatsItself([, , due, period]: readonly Value[]): boolean {
  const length = primitiveOf(period);
  if (length !== undefined) return typeof length === 'number' && length > 0;
  return (
    period !== undefined &&
    period === due &&
    !objectsOf(period).some(({ name = '' }) => /^(?:Infinite|Zero)/.test(name))
  );
}

/** Builds an object of a type that the workspace does not declare. */
export function constructInLibrary(ev: Evaluator, object: Obj, call: Call): Value {
  const { at, args } = call;
  const { library } = ev.dialect;
  const role = roleOfType(library, object.type);
  const [fn] = closuresIn(args);
  const signalling = constructSignal(ev, object, call);
  if (signalling && !object.collection) return signalling;

  if (object.collection) {
    ev.emitEvent('hold', at, { location: object.collection.location, replaces: true, isCreation: true });
    const [source] = objectsOf(args[0]).filter(
      (each) => each.collection ?? each.native ?? each.taint ?? (role === 'map' && each.unseen),
    );
    if (source) ev.copyFields(ready(source), object);
    if (source && (collectionIn(source)?.collection.element ?? source.taint)) addElements(ev, object, source, at);
    object.taint = undefined;
  } else if (fn && role === 'delegate') {
    return fn;
  } else if (fn && role === 'lazy') {
    ev.cellOf(object, library.pair[1]).define({ site: at, value: ev.callBack(fn, [], at), region: ev.region });
  } else if (
    fn &&
    role === 'timer' &&
    hasContent(derivedTaint([...args, ...capturedBy(fn)].filter((each) => !collectionIn(each))))
  ) {
    // A timer that is made for one record does its work later. One that repeats may instead be what the record asks for.
    if (repeatsItself(args))
      ev.doubt(at, { reason: 'timer', subject: call.name, taint: derivedTaint([...args, ...capturedBy(fn)]) });
    else spawn(ev, fn, args.slice(1, 2), call, 'detached');
  } else if (fn && (role === 'worker' || role === 'timer')) {
    const queue = { location: ev.locationAt(at, 'collection'), added: new Map(), isQueue: true };
    if (role === 'worker') object.collection = queue;
    const round = () => void ev.waitFor(ev.callBack(fn, role === 'worker' ? [takeFrom(ev, queue, at)] : [], at));
    if (role === 'worker') object.started = new Set([libraryWorker(ev, queue.location, at, call.name, round)]);
    const work = () => (repeat(ev, at, round), nothing);
    const pool = () => void repeat(ev, at, () => ev.start(at, call.name, 'task', work));
    if (!ev.isFirstPass) ev.deferred.push({ at, run: library.queues?.isParallel(args) ? pool : () => void work() });
  } else if (role === 'canceller') {
    if (args.length > 0) setDeadline(ev, object);
  } else if (role === 'box') {
    ev.writeMember(object, library.pair[1], args[0] ?? nothing, { site: at });
  } else if (role === 'pair') {
    library.pair.forEach((name, index) => {
      ev.writeMember(object, name, args[index] ?? nothing, { site: at, at, valueAt: call.syntax[index]?.value.at });
    });
  } else if (!object.decl) {
    const { taint, randomAt } = derived(args, at);
    Object.assign(object, { inputs: args, taint, randomAt, started: role === 'thread' ? new Set() : undefined });
    constructPolicy(ev, object, call);
    noteNewBuilder(ev, object, at);
  }
  return object;
}
