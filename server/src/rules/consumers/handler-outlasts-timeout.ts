import type { Consumer } from '../../kafka/consumer/consumer';
import { handlerAround, type FlowEvent, type CallContext } from '../../flow/flow';
import type { ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { handsOver, settingName, settingSteps } from '../wording';

const seconds = (milliseconds: number) => `${milliseconds / 1000} s`;

const POLL_SIZE = 'max.poll.records';
/** A poll may bring hundreds of records, but only a backlog as short as this is sure to come about. */
const LIKELY_BACKLOG = 20;

/** How often a wait comes between two polls: once for each record, where no record is spared it. */
function timesPerPoll({ client, head, loop, poll }: Consumer, wait: FlowEvent): number {
  const size = Number(client.settings.get(POLL_SIZE)?.value);
  const around = loop.around.get(wait) ?? [];
  const inside = around.slice(around.findIndex((step) => step === head) + 1);
  const isForEach = poll.isBatch ? inside.some((step) => step.op === 'each' && step.isOverItems) : true;
  const isSpared =
    handlerAround(wait, around) ?? inside.find(({ op }) => op === 'branch' || op === 'start' || op === 'either');
  return size > 1 && isForEach && !isSpared ? Math.min(size, LIKELY_BACKLOG) : 1;
}

export const handlerOutlastsTimeout: Rule<ConsumerFacts> = {
  id: 'handler-outlasts-timeout',
  severity: 'warning',
  summary: 'A wait in the work is longer than the group allows between polls.',
  remedy: 'Pause the partition and keep polling, or raise the limit.',
  *check({ consumer }) {
    const { client, head, loop } = consumer;
    const key = client.profile.patience ?? 'max.poll.interval.ms';
    const limit = client.settings.get(key)?.value;
    // A timer that keeps the consumer alive runs beside the wait.
    const isKeptAlive = consumer.calls.some(
      (event) =>
        event.kind === 'inert' && event.spec.keepsAlive && !event.callContext.chain.includes(consumer.poll.callContext),
    );
    const isInGroup = consumer.calls.some((event) => event.kind === 'subscribe');
    if (typeof limit !== 'number' || !isInGroup || !head || isKeptAlive) return;
    const cure = client.profile.patience
      ? 'wait in short steps and send a heartbeat after each'
      : 'pause and keep polling';
    for (const wait of consumer.run.seen.waits) {
      const { milliseconds = 0 } = wait;
      const onlyWaits = (callContext: CallContext) =>
        loop.events.every((event) => event.kind === 'wait' || !event.callContext.chain.includes(callContext));
      const at =
        wait.callContext.chain.find((callContext) => callContext.at !== consumer.poll.at && onlyWaits(callContext))
          ?.at ?? wait.at;
      if (milliseconds * timesPerPoll(consumer, wait) <= limit || !loop.around.get(wait)?.includes(head)) continue;
      const [often, remedy] =
        milliseconds > limit ? ['', cure] : [' for each record of a poll', `lower ${settingName(client, POLL_SIZE)}`];
      yield {
        at,
        message: `This waits ${seconds(milliseconds)}${often}, but ${settingName(client, key)} allows ${seconds(limit)} of silence, so the group drops the consumer and the record repeats; ${remedy}, or raise the limit.`,
        trace: settingSteps(client, key),
        timeline: [
          handsOver(consumer),
          `After ${seconds(limit)} without a poll, the group gives the partition away.`,
          'The commit is refused, and 41 is handled again.',
        ],
      };
    }
  },
};
