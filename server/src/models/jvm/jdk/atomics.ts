import { steppedCounter } from '../../../engine/evaluate/counting';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { derived } from '../../../engine/evaluate/operators';
import type { Call } from '../../../engine/extension';
import { taintOf } from '../../../engine/taint';
import type { Obj, Value } from '../../../engine/values';
import { collectionIn } from '../../../engine/contents';

/** For an atomic that holds an offset, the one thread that sets it. False where no one thread does. */
const writers = new WeakMap<Obj, object | false>();

const setters = /^(?:set|lazySet|getAndSet|compareAndSet)$/;

const threadOf = ({ activities, frame: { callContext } }: Evaluator): object =>
  activities.at(-1) ?? callContext.chain[0] ?? callContext;

/** `pending.getAndSet(new HashMap<>())`: a reference to a collection is a field like any other. */
function swapCollection(ev: Evaluator, { name, args, at }: Call, atomic: Obj, first: Obj): Value | undefined {
  if (!setters.test(name) && name !== 'get') return undefined;
  const isNew = !atomic.fields.has('value');
  const cell = ev.cellOf(atomic, 'value');
  if (isNew) cell.define({ site: atomic, value: first, region: cell.home });
  const [before, given] = [cell.read(), args.at(-1)];
  if (given) ev.assign(cell, given, { site: at });
  const [location, supersedes] = [given, before].map((each) => collectionIn(each)?.collection.location);
  if (location && collectionIn(given)?.collection.added.size === 0)
    ev.emitEvent('hold', at, { location, replaces: true, isCreation: true, supersedes });
  return name.startsWith('get') ? before : derived([atomic], at);
}

/** Another thread may set it at any time, so it is known only on a path that has just set it where others have not. */
export function callAtomic(ev: Evaluator, call: Call, atomic: Obj): Value | undefined {
  const { name, args, at } = call;
  const first = collectionIn(atomic.inputs?.[0]);
  if (first) return swapCollection(ev, call, atomic, first);
  const given = setters.test(name) ? args.at(-1) : undefined;
  const isStep = /^(?:incrementAndGet|getAndIncrement)$/.test(name);
  const isRead = name === 'get' || name === 'longValue';
  const facet = atomic.type?.name === 'AtomicBoolean' ? undefined : taintOf(given)?.facet;
  if ((!given && !isStep && !isRead) || (facet && facet !== 'position')) {
    if (writers.has(atomic)) writers.set(atomic, false);
    return undefined;
  }
  const thread = threadOf(ev);
  if (facet) writers.set(atomic, (writers.get(atomic) ?? thread) === thread && thread);

  const isNew = !atomic.fields.has('value');
  const cell = ev.cellOf(atomic, 'value');
  if (isNew) cell.define({ site: atomic, value: derived([atomic], at), region: cell.home });
  const written = isStep ? steppedCounter(cell, false, 1, at) : given;
  if (written) ev.assign(cell, written, { site: at });
  const value = isRead ? cell.read() : undefined;
  // Across threads, which record's offset it holds depends on how they interleave.
  const isKnown = writers.has(atomic) ? writers.get(atomic) === thread : value?.kind === 'choice';
  return value && isKnown ? value : derived([atomic], at);
}
