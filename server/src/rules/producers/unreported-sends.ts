import { stepName } from '../../kafka/consumer/verdict';
import { ofKind } from '../../kafka/model/events';
import { producersOf } from '../../kafka/producer/producer';
import { fix, type ApplicationFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';
import { configuring } from './config-findings';
import { outputNotConfirmed, unconfirmedOutputsOf } from './output-not-confirmed';

/** The half of `output-not-confirmed` that needs no consumer: a producer that reports success whatever happens. */
export const unreportedSends: Rule<ApplicationFacts> = {
  ...outputNotConfirmed,
  *check(facts) {
    const reported = facts.consumers.flatMap(unconfirmedOutputsOf).map(({ running }) => running);
    for (const { configuration: config, events } of producersOf(facts.application)) {
      const sends = ofKind(events, 'send');
      const [send] = sends;
      if (!send || sends.some((each) => each.onReport !== undefined || reported.includes(each))) continue;
      for (const { key, unless, instead, hidesFailureWithout: listener } of config.checks.confirmedBy ?? []) {
        if (listener === undefined || config.value(key) !== unless) continue;
        const [name, sender] = [config.nameOf(key), stepName(send)];
        yield {
          at: config.placeOf(key),
          message: `With ${name} on and no ${listener}, ${sender} reports success whatever happens to the record; turn it off, or add a ${listener}.`,
          trace: [step(send, 'this returns before the broker has the record')],
          timeline: [`${sender} queues the record, and returns no error.`, 'The write fails.', 'Nobody learns of it.'],
          fixes: fix(
            facts,
            `Turn ${name} off, so that ${sender} waits for the broker`,
            configuring(facts, config, key, instead),
          ),
        };
      }
    }
  },
};
