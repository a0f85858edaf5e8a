import type { ClientCall } from '../../model/events';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { defer, listenLater } from '../../../engine/library/deferring';
import { nothing, type Task, type Value } from '../../../engine/values';
import { resumingOffsets } from '../librdkafka';
import type { ClientProfile } from '../profile';
import { noTypes, plainRecordMembers } from '../tables';
import { closuresIn } from '../../../engine/contents';

/** What the profiles of the Node clients have in common. */

export const nodeClient = {
  kinds: ['typescript', 'javascript'],
  pollSkipsBadRecord: false,
  types: { ...noTypes, record: 'Message' },
  builderCalls: {},
  recordMembers: { ...plainRecordMembers, size: 'about', attributes: 'about', leaderEpoch: 'about' },
  offsets: { named: {}, resuming: resumingOffsets },
  failures: [],
} satisfies Partial<ClientProfile>;

export const isFrom = ({ namespaces }: ClientProfile, module: string | undefined): boolean =>
  namespaces.some((own) => module === own || module?.startsWith(`${own}/`));

export const resolved = (result: Value = nothing): Task => ({ kind: 'task', ids: [], result });

/** A listener runs at some later time. */
export function listen(ev: Evaluator, { call }: ClientCall): Value {
  for (const listener of closuresIn(call.args)) listenLater(ev, listener, call.at);
  return call.receiver ?? nothing;
}

/** The client's own loop. It is evaluated once the code around it has registered its handlers. */
export function runLater(ev: Evaluator, { client, call }: ClientCall, run: () => void): void {
  const { frame } = ev;
  defer(ev, { at: call.at, site: call.syntax, owner: client, stage: 'loop', run: () => void ev.inFrame(frame, run) });
}
