import type { Span } from '../../report/span';
import { signalsIn } from '../concurrency/signals';
import { blocking, byOutcome, glance, glanceAtFailure } from '../concurrency/waits';
import type { Evaluator } from '../evaluate/evaluator';
import { isPresent, negate } from '../evaluate/operators';
import { typeRef } from '../../ir/ir';
import { literal, nothing, Obj, objectsOf, test, type Activity, type Value } from '../values';
import { newList } from './collections';
import { hasElements, sizeOf } from './emptiness';
import { takeFrom } from './iteration';
import { rowsFor, type MemberRole } from './table';
import { hasDeadline } from './tasks';

type MemberModel = (ev: Evaluator, value: Value, at: Span) => Value | undefined;

const ofCollection =
  (model: (object: Obj, at: Span) => Value): MemberModel =>
  (_, value, at) =>
    value.kind === 'object' && value.collection ? model(value, at) : undefined;

/** A task that was made as finished or failed has no activities, and its outcome is known. */
const ofTask =
  (
    ask: (ev: Evaluator, ids: readonly Activity[], at: Span) => Value,
    answer: (isFaulted: boolean, at: Span) => Value,
  ): MemberModel =>
  (ev, value, at) => {
    if (value.kind !== 'task') return undefined;
    return value.ids.length === 0 ? answer(value.isFaulted === true, at) : ask(ev, value.ids, at);
  };

const onceEnded = (answer: (isFaulted: boolean) => Value): MemberModel =>
  ofTask((ev, ids, at) => glance(ev, ids, at, () => byOutcome(ev, ids, at, answer), literal(false)), answer);

const ofFailure = (answer: (isFaulted: boolean, at: Span) => Value): MemberModel =>
  ofTask((ev, ids, at) => glanceAtFailure(ev, ids, at, (isFaulted) => answer(isFaulted, at)), answer);

const models: Record<MemberRole, MemberModel> = {
  same: (_, value) =>
    value.kind === 'literal' || (value.kind === 'object' && value.collection?.isQueue) ? value : undefined,
  size: ofCollection(sizeOf),
  isEmpty: ofCollection((object) => negate(hasElements(object) ?? test({ is: 'present', locations: [] }))),
  emptyList: (ev, value, at) => Object.assign(newList(ev, at), { type: typeRef(objectsOf(value)[0]?.name ?? '') }),
  elements: ofCollection((object) => object),
  values: ofCollection(
    ({ collection, home }, at) => new Obj({ at, home, collection: collection && { ...collection, isKeyed: false } }),
  ),
  keys: (_, value, at) => {
    const { collection } = value.kind === 'object' ? value : {};
    const element =
      collection?.isByPartition && new Obj({ at, taint: { locations: [collection.location], facet: 'partition' } });
    return element ? new Obj({ at, collection: { ...collection, element, isKeyed: false } }) : undefined;
  },
  promised: (ev, value) => {
    const ids = [...signalsIn(ev, value), ...(objectsOf(value)[0]?.started ?? [])];
    return value.kind === 'object' && ids.length > 0 ? { kind: 'task', ids, result: nothing } : undefined;
  },
  hasValue: (_, value) => isPresent(value),
  cancelled: (_, value) => test({ is: hasDeadline(value) ? 'unknown' : 'cancelled' }),
  current: (ev, value, at) =>
    value.kind === 'object' && value.streamOf ? takeFrom(ev, value.streamOf, at) : undefined,
  result: (ev, value, at) =>
    value.kind === 'task' ? blocking(ev, { at, args: [] }, () => ev.waitFor(value)) : undefined,
  isFinished: ofTask(
    (ev, ids, at) => glance(ev, ids, at, () => literal(true), literal(false)),
    () => literal(true),
  ),
  succeeded: onceEnded((isFaulted) => literal(!isFaulted)),
  failed: ofFailure((isFaulted) => literal(isFaulted)),
  failure: ofFailure((isFaulted, at) => (isFaulted ? new Obj({ at, isCaughtFailure: true }) : nothing)),
  finished: () => ({ kind: 'task', ids: [], result: nothing }),
  random: (_, __, at) => new Obj({ at, randomAt: at }),
  token: (ev, value, at) =>
    new Obj({ at, parent: objectsOf(value)[0], type: { name: ev.dialect.library.token, args: [] } }),
};

export function libraryMember(ev: Evaluator, value: Value, name: string, at: Span): Value | undefined {
  for (const { role } of rowsFor(ev.dialect.library.members, name, value)) {
    const member = models[role](ev, value, at);
    if (member) return member;
  }
  return undefined;
}
