import { ofKind } from '../../kafka/model/events';
import { isChoosing } from '../../kafka/producer/producer';
import type { FlowEvent, Place, CallContext } from '../../flow/flow';
import { isRepeating } from '../../flow/flow';
import { nodesIn } from '../../ir/walk';
import { contains } from '../../report/span';
import type { ConsumerFacts } from '../facts';
import { namesAtPoll } from '../fixes/after-work';
import { receiverIn } from '../producers/sends';

/** Each transaction holds one record: it begins after the poll, and commits before the next. */
export function isOneRecordEach({ consumer: { loop, poll, run, work } }: ConsumerFacts): boolean {
  const around = (event: FlowEvent) => loop.around.get(event) ?? [];
  const bounds = ofKind(loop.events, 'transaction').filter(({ step }) => step === 'begin' || step === 'commit');
  const isBesideWork = (event: FlowEvent) =>
    around(event)
      .filter(isChoosing)
      .every((step) => work.every((each) => around(each).includes(step)));
  const round = around(poll).findLast(isRepeating);
  return (
    run.seen.workedBuffers.size === 0 &&
    loop.polls.length === 1 &&
    bounds.every((event) => isBesideWork(event) && (!round || around(event).includes(round))) &&
    bounds.every((event) => loop.events.indexOf(event) > loop.events.indexOf(poll))
  );
}

/** What one function calls the consumer. */
export function consumerIn({ consumer, application }: ConsumerFacts, callContext: CallContext): string | undefined {
  const receiverAt = receiverIn(consumer.calls, callContext);
  const { receiverAt: pollerAt } = consumer.poll.call;
  const [name, owner] = [pollerAt && application.text(pollerAt), callContext.fn?.owner];
  const isField =
    owner && owner === consumer.poll.callContext.fn?.owner && name && application.index.field(owner, name);
  return receiverAt ? application.text(receiverAt) : isField ? name : undefined;
}

/** The variable that holds the transaction's only record, where it is in view at `place`. */
export function recordAt(facts: ConsumerFacts, place: Place): string | undefined {
  const names = namesAtPoll(facts);
  if (!names || place.callContext !== facts.consumer.poll.callContext || !isOneRecordEach(facts)) return undefined;
  // A declaration statement is a block of its own in the IR, but no scope.
  const scopes = nodesIn(place.callContext.fn?.body?.()).filter(
    (node) =>
      node.kind === 'block' &&
      contains(node.at, names.declaredAt) &&
      !node.body.every((each) => each.kind === 'expression' && each.value.kind === 'declare'),
  );
  const isInView = scopes.every((scope) => contains(scope.at, place.at));
  return isInView ? names.record : undefined;
}

/** Statements for `place` that have the records of an aborted transaction read again. */
export function rewindingAt(facts: ConsumerFacts, place: Place): readonly string[] | undefined {
  const { client, run, loop } = facts.consumer;
  const [consumer, record] = [consumerIn(facts, place.callContext), recordAt(facts, place)];
  if (!consumer || run.seen.workedBuffers.size > 0 || loop.handOffs.size > 0) return undefined;
  return record ? client.profile.phrases.seek(consumer, record) : client.profile.checks.phrases?.rewind?.(consumer);
}
