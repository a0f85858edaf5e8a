import { configurationOf } from '../../kafka/producer/configurations';
import { seesAbortedRecords, transactionalSendsOf } from '../../kafka/producer/topics';
import { safeFix, type ConsumerFacts } from '../facts';
import { setSetting } from '../fixes/set-setting';
import type { Rule } from '../rule';
import { step } from '../wording';
import { fedBy } from './offsets-outside-transaction';

const ISOLATION = 'isolation.level';

export const readUncommitted: Rule<ConsumerFacts> = {
  id: 'read-uncommitted',
  severity: 'warning',
  summary: 'The consumer also reads records of open and aborted transactions.',
  remedy: 'Read committed records only.',
  *check(facts) {
    const { consumer, application, neighbours } = facts;
    const config = configurationOf(consumer.client);
    if (!seesAbortedRecords(consumer)) return;
    const own = transactionalSendsOf(application).find(
      ({ topic }) => topic !== undefined && consumer.topics.includes(topic),
    );
    const [write] = own
      ? [{ topic: own.topic, at: own.at, service: '' }]
      : consumer.topics.flatMap((each) => {
          const elsewhere = neighbours.transactionalWrite(each);
          return elsewhere ? { ...elsewhere, topic: each } : [];
        });
    const { topic, at: writtenAt, service } = write ?? {};
    const isHarmful = topic !== undefined || fedBy(facts) !== undefined;
    const isStated = config.explicit(ISOLATION) !== undefined;
    if (!isHarmful && !isStated) return;
    const harm = topic
      ? `also handles the aborted records ${service ? `that ${service} writes to` : 'of'} ${topic}`
      : isHarmful
        ? 'can carry aborted records into its own transaction'
        : 'would also handle aborted records';
    yield {
      at: config.placeOf(ISOLATION),
      severity: isHarmful ? 'warning' : 'info',
      message: `With ${isStated ? 'this' : 'the default'} ${config.nameOf(ISOLATION)}, the consumer ${harm}; read committed records only.`,
      trace: [
        ...(writtenAt ? [step({ at: writtenAt }, 'this writes the topic in a transaction')] : []),
        step(consumer.poll, 'this hands over aborted records too'),
      ],
      timeline: [
        'A producer writes record 41 in a transaction, and this consumer handles it.',
        'The transaction is aborted.',
        'Its retry writes the record again, and this consumer handles that too.',
      ],
      fixes: safeFix(
        facts,
        'Read committed records only',
        setSetting(facts, consumer.client, ISOLATION, 'read_committed'),
      ),
    };
  },
};
