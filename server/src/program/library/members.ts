import type { Span } from '../../report/span';
import { either, valueOfBranch } from '../evaluate/branch-values';
import type { Evaluator } from '../evaluate/evaluator';
import { isPresent, negate } from '../evaluate/operators';
import { typeRef } from '../ir';
import { literal, nothing, Obj, objectsOf, test, type Task, type Value } from '../values';
import { newList } from './collections';
import { hasElements, sizeOf } from './emptiness';
import { outcomeSite } from './failures-as-values';
import { takeFrom } from './iteration';
import { rowsFor, type MemberRole } from './table';
import { hasDeadline, waitFor } from './tasks';

type MemberModel = (ev: Evaluator, value: Value, at: Span) => Value | undefined;

const ofCollection =
  (model: (object: Obj, at: Span) => Value): MemberModel =>
  (_, value, at) =>
    value.kind === 'object' && value.collection ? model(value, at) : undefined;

/** The answer for a task that has ended, by whether it failed on this path. */
function byOutcome(ev: Evaluator, task: Task, at: Span, answer: (task: Task, at: Span) => Value): Value {
  const side = (isFaulted: boolean) => ({
    site: outcomeSite(ev, at, isFaulted),
    make: () => answer({ ...task, isFaulted }, at),
  });
  return valueOfBranch(ev, test({ is: 'faulted', ids: task.ids }), side(true), side(false));
}

/** A finished task's outcome is known; asking a started one's counts as having seen it end. */
const ofTask =
  (how: 'poll' | 'inspect', answer: (task: Task, at: Span) => Value): MemberModel =>
  (ev, value, at) => {
    if (value.kind !== 'task') return undefined;
    if (value.ids.length === 0) return answer(value, at);
    if (value.hasEnded) return byOutcome(ev, value, at, answer);
    ev.emit({ op: 'join', ids: value.ids, how });
    return new Obj({ at });
  };

const models: Record<MemberRole, MemberModel> = {
  same: (_, value) =>
    value.kind === 'literal' || (value.kind === 'object' && value.collection?.isQueue) ? value : undefined,
  size: ofCollection(sizeOf),
  isEmpty: ofCollection((object) => negate(hasElements(object) ?? test({ is: 'present', carriers: [] }))),
  emptyList: (ev, value, at) => Object.assign(newList(ev, at), { type: typeRef(objectsOf(value)[0]?.name ?? '') }),
  elements: ofCollection((object) => object),
  values: ofCollection(
    ({ collection, home }, at) => new Obj({ at, home, collection: collection && { ...collection, isKeyed: false } }),
  ),
  keys: (_, value, at) => {
    const { collection } = value.kind === 'object' ? value : {};
    const element = collection?.isByLane && new Obj({ at, taint: { carriers: [collection.carrier], facet: 'lane' } });
    return element ? new Obj({ at, collection: { ...collection, element, isKeyed: false } }) : undefined;
  },
  promised: (_, value) => objectsOf(value)[0]?.settledBy,
  hasValue: (_, value) => isPresent(value),
  cancelled: (_, value) => test({ is: hasDeadline(value) ? 'unknown' : 'cancelled' }),
  current: (ev, value, at) =>
    value.kind === 'object' && value.streamOf ? takeFrom(ev, value.streamOf, at) : undefined,
  result: (ev, value) => (value.kind === 'task' ? waitFor(ev, value) : undefined),
  isFinished: ofTask('poll', () => literal(true)),
  succeeded: (ev, value, at) => {
    const answer = ofTask('inspect', (task) => literal(!task.isFaulted))(ev, value, at);
    if (value.kind !== 'task' || answer?.kind !== 'object') return answer;
    const confirm = () => (ev.emit({ op: 'join', ids: value.ids, how: 'confirm' }), literal(true));
    return either(ev, answer, at, confirm, () => literal(false));
  },
  failed: ofTask('inspect', (task) => literal(task.isFaulted === true)),
  failure: ofTask('inspect', (task, at) => (task.isFaulted ? new Obj({ at, isCaughtFailure: true }) : nothing)),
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
