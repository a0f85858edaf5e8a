import type { Framework } from '../../../model/hosted/description';
import { kafkaClients } from '../../kafka-clients/profile';
import type { SettingSpec } from '../../profile';
import { usingAny } from './declarations';
import { clients } from './micronaut-clients';
import { read } from './micronaut-listeners';
import { runByFramework, ownSetting } from './settings';

/** Micronaut Kafka. */

const NAMESPACE = 'io.micronaut.configuration.kafka';
const offsetReset: Partial<SettingSpec> & Pick<SettingSpec, 'key'> = {
  key: 'auto.offset.reset',
  property: 'offsetReset',
  enum: {
    type: 'OffsetReset',
    members: [
      ['EARLIEST', 0, 'earliest'],
      ['LATEST', 1, 'latest'],
    ],
  },
};

export const micronaut: Framework = {
  id: 'micronaut-kafka',
  name: 'Micronaut',
  client: kafkaClients,
  namespaces: [NAMESPACE],
  settings: [
    offsetReset,
    { key: 'enable.auto.commit', default: false },
    ownSetting(
      'offsetStrategy',
      'consumer',
      'AUTO',
      'When offsets are committed. With DISABLED only the listener commits; with all the others that is after it has returned, or failed.',
    ),
    ownSetting(
      'errorStrategy',
      'consumer',
      'NONE',
      'What becomes of a record whose listener throws. NONE skips it and the rest of its partition’s poll, RESUME_AT_NEXT_RECORD skips it alone, and RETRY_ON_ERROR reads it again.',
    ),
    ownSetting('retryCount', 'consumer', 1, 'How often a record is read again. After that it is logged and skipped.'),
    ownSetting(
      'stopOnExhaustedRetry',
      'consumer',
      false,
      'From 6.0, pauses the partition at a record whose retries have run out, instead of skipping it.',
    ),
    ownSetting('batch', 'consumer', false, 'Gives the listener a whole poll, which is retried and skipped as one.'),
  ],
  profile: {
    ...runByFramework,
    isUsedIn: usingAny('micronaut'),
    onRethrow: 'leaves the record to the listener’s error strategy',
  },
  handlers: [{ annotation: 'Topic' }],
  read,
  parameters: [
    { type: /^(?:Kafka)?Acknowledgement$/, gives: { object: 'acknowledgement', isAbout: true } },
    { type: /^(?:Kafka)?Consumer$/, gives: 'consumer' },
    { type: /^ConsumerRecord$/, gives: 'record' },
    { type: /^KafkaSeekOperations$/, gives: 'service' },
    { annotation: /^KafkaPartition$/, gives: { each: 'partition' } },
    { annotation: /^(?:KafkaKey|MessageHeader|Header)$/, gives: { each: 'part' } },
    { name: /^offsets?$/, gives: { each: 'position' } },
    { name: /^partitions?$/, gives: { each: 'partition' } },
    { name: /^(?:topic|timestamp)s?$/, gives: { each: 'about' } },
  ],
  objects: {
    acknowledgement: {
      ack: {
        does: 'acknowledge',
        about: 'Commits this record at once. Leaving it out does not bring the record back: the next commit passes it.',
      },
    },
  },
  producers: [clients],
};
