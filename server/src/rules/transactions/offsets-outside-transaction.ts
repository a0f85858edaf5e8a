import { stepName } from '../../kafka/consumer/verdict';
import { ofKind, type Move } from '../../kafka/model/events';
import { isChoosing, producersOf, type Producer, type TransactionEvent } from '../../kafka/producer/producer';
import { flowsIn } from '../../flow/flow';
import type { Intent } from '../../report/intent';
import { capitalised } from '../../support/casing';
import { fix, type ConsumerFacts } from '../facts';
import { setSetting } from '../fixes/set-setting';
import { nameIn } from '../producers/sends';
import type { Rule } from '../rule';
import { AUTO_COMMIT, handsOver, settingName, settingSteps, step } from '../wording';
import { distinctAt } from './places';
import { consumerIn, isOneRecordEach, recordAt } from './rewinding';

/** The producer in whose transactions this consumer's outputs or offsets go. */
export function fedBy({ consumer, application }: ConsumerFacts): Producer | undefined {
  const writes = [...ofKind(consumer.work, 'send'), ...consumer.moves.filter((move) => move.how === 'transaction')];
  return producersOf(application).find(
    (producer) =>
      writes.some((write) => producer.owns(write.client)) &&
      producer.steps('commit').some((commit) => consumer.loop.events.includes(commit)),
  );
}

function sendingBefore(facts: ConsumerFacts, producer: Producer, commit: TransactionEvent): Intent | undefined {
  const { loop, poll, work } = facts.consumer;
  const [name, consumer] = [nameIn(facts, producer, commit.callContext), consumerIn(facts, commit.callContext)];
  // Positions cover all that was handed over, so none of it may still be waiting.
  const isInBatch = loop.around
    .get(commit)
    ?.some((each) => each.op === 'each' && !loop.around.get(poll)?.includes(each));
  const isAfterWork = work.every((event) => loop.events.indexOf(event) < loop.events.indexOf(commit));
  if (!name || !consumer || isInBatch || !isAfterWork || loop.handOffs.size > 0) return undefined;
  const text = producer.configuration.checks.phrases?.sendOffsets?.(name, consumer, recordAt(facts, commit));
  return text === undefined ? undefined : { to: 'insertBefore', at: commit.at, lines: [text] };
}

/** A commit in a branch that writes nothing passes a record that has no output to be atomic with. */
function isForSkipped(facts: ConsumerFacts, move: Move, sent: readonly Move[]): boolean {
  const waysTo = (event: Move) =>
    (facts.consumer.loop.around.get(event) ?? []).flatMap((each, depth, all) => {
      const ways = each.op === 'try' ? each.handlers.map(({ body }) => body) : isChoosing(each) ? flowsIn(each) : [];
      return ways.filter((way) => way.includes(all[depth + 1] ?? event));
    });
  const shared = sent.flatMap(waysTo);
  return sent.length > 0 && waysTo(move).some((way) => !shared.includes(way)) && isOneRecordEach(facts);
}

export const offsetsOutsideTransaction: Rule<ConsumerFacts> = {
  id: 'offsets-outside-transaction',
  severity: 'error',
  summary: 'A loop writes its outputs in a transaction, but its input offsets are not part of it.',
  remedy: 'Send the offsets with the transaction, and turn automatic commits off.',
  *check(facts) {
    const { consumer } = facts;
    const { client, moves, poll, loop } = consumer;
    const producer = fedBy(facts);
    const commits = producer?.steps('commit').filter((commit) => loop.events.includes(commit)) ?? [];
    const [commit] = commits;
    if (!producer || !commit || consumer.keepsOffsetsElsewhere || consumer.isReplay) return;
    const sent = moves.filter((move) => move.how === 'transaction');
    const outside = moves.filter((move) => move.how !== 'transaction' && !isForSkipped(facts, move, sent));
    const stores = outside.some((move) => move.how === 'store');
    const own = outside.filter((move) => !move.call.isImplicit && !(move.how === 'store' && client.profile.onRethrow));
    const isAutomatic = consumer.always(
      ({ mechanics }) => mechanics.autoCommit !== 'off' && (mechanics.storesOnHandOver || stores),
    );
    const move = own.find((each) => each.how === 'commit') ?? (sent.length === 0 || isAutomatic ? own[0] : undefined);
    const neverSends =
      sent.length === 0 && producer.unseenCalls('sendOffsets').length === 0 && !ofKind(producer.events, 'move').length;
    if (!move && !isAutomatic && !(neverSends && ofKind(consumer.calls, 'subscribe').length > 0)) return;

    const name = settingName(client, AUTO_COMMIT);
    const [sender = 'the transaction'] = producer.namesOf('sendOffsets');
    const cause = move
      ? `${stepName(move)} moves the offset outside the transaction`
      : isAutomatic
        ? `With ${name} on, the client commits offsets outside the transaction`
        : 'This transaction does not carry the input offsets';
    const mayBeOn = !consumer.always((run) => run.mechanics.autoCommit === 'off');
    const forOffsets =
      sent.length === 0 ? `send the offsets with ${sender}` : own.length > 0 && `leave the offsets to ${sender}`;
    const remedy = [forOffsets, mayBeOn && `turn ${name} off`].filter(Boolean).join(' and ');
    yield {
      at: (move ?? (isAutomatic ? poll : commit)).at,
      message: `${cause}, so a crash can ${isAutomatic ? 'lose or repeat' : 'repeat'} outputs; ${remedy}.`,
      trace: [
        ...(isAutomatic ? settingSteps(client, AUTO_COMMIT) : []),
        step(commit, 'the outputs are committed here'),
      ],
      timeline: isAutomatic
        ? [
            handsOver(consumer),
            'The client commits offset 42 by itself.',
            'The process stops, and the open transaction is aborted.',
            'The consumer starts again at 42, so record 41 never gets its output.',
          ]
        : [
            handsOver(consumer),
            `${stepName(commit)} makes its output visible.`,
            'The process stops before the offset has moved.',
            'Record 41 is read again, and its output is written twice.',
          ],
      fixes: fix(
        facts,
        capitalised(remedy),
        mayBeOn ? setSetting(facts, client, AUTO_COMMIT, false) : [],
        distinctAt(own, (each) => each).map(({ at }): Intent => ({ to: 'remove', at })),
        ...(sent.length > 0
          ? []
          : distinctAt(commits, (each) => each).map((each) => sendingBefore(facts, producer, each))),
      ),
    };
  },
};
