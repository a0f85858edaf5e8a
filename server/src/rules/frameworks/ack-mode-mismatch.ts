import { ofKind } from '../../kafka/model/events';
import { safeFix, type ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { ACK_MODE, settingSteps } from '../wording';

export const ackModeMismatch: Rule<ConsumerFacts> = {
  id: 'ack-mode-mismatch',
  severity: 'error',
  summary: 'A listener acknowledges by hand, and its container’s settings do not let it.',
  remedy: 'Set the manual ack mode, on the container factory that the listener really uses.',
  *check(facts) {
    const { calls, client } = facts.consumer;
    for (const { at, why, remedy, remedies } of ofKind(calls, 'refusedAcknowledgement')) {
      yield {
        at,
        message: `${why}; ${remedy}.`,
        trace: settingSteps(client, ACK_MODE),
        timeline: [
          'The container is set up to commit by itself.',
          'The listener asks to acknowledge each record.',
          'It never gets to handle one.',
        ],
        fixes: remedies().flatMap(({ title, intents }) => safeFix(facts, title, intents)),
      };
    }
  },
};
