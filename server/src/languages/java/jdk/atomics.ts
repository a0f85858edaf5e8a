import { steppedCounter } from '../../../program/evaluate/counting';
import type { Evaluator } from '../../../program/evaluate/evaluator';
import { cellOf } from '../../../program/evaluate/members';
import { derived } from '../../../program/evaluate/operators';
import type { Call } from '../../../program/extension';
import { taintOf } from '../../../program/taint';
import type { Obj, Value } from '../../../program/values';

/** For an atomic that holds an offset, the one thread that sets it. False where no one thread does. */
const writers = new WeakMap<Obj, object | false>();

const threadOf = ({ activities, frame: { trail } }: Evaluator): object => activities.at(-1) ?? trail.chain[0] ?? trail;

/** Another thread may set it at any time, so it is known only on a path that has just set it where others have not. */
export function callAtomic(ev: Evaluator, { name, args, at }: Call, atomic: Obj): Value | undefined {
  const given = /^(?:set|lazySet|getAndSet|compareAndSet)$/.test(name) ? args.at(-1) : undefined;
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
  const cell = cellOf(ev, atomic, 'value');
  if (isNew) cell.define({ site: atomic, value: derived([atomic], at), region: cell.home });
  const written = isStep ? steppedCounter(cell, false, 1, at) : given;
  if (written) ev.assign(cell, written, { site: at });
  const value = isRead ? cell.read() : undefined;
  // Across threads, which record's offset it holds depends on how they interleave.
  const isKnown = writers.has(atomic) ? writers.get(atomic) === thread : value?.kind === 'choice';
  return value && isKnown ? value : derived([atomic], at);
}
