import { checked, CONTEXT, PASS_ON } from '../../../frontends/go/print-errors';
import type { ClientChecks } from './checks';
import { librdkafkaChecks } from './librdkafka';

/** The fields of a `TopicPartition` that is one past `position`. */
export const nextOffsetOf = (position: string): string =>
  `{Topic: ${position}.Topic, Partition: ${position}.Partition, Offset: ${position}.Offset + 1}`;

function sendOffsets(producer: string, consumer: string, message?: string): string {
  const offsets = message ? `[]kafka.TopicPartition{${nextOffsetOf(`${message}.TopicPartition`)}}` : 'positions';
  const positions = [
    checked(`${consumer}.Assignment()`, 'assigned, '),
    checked(`${consumer}.Position(assigned)`, 'positions, '),
  ];
  return [
    ...(message ? [] : positions),
    checked(`${consumer}.GetConsumerGroupMetadata()`, 'group, '),
    checked(`${producer}.SendOffsetsToTransaction(${CONTEXT}, ${offsets}, group)`),
  ].join(' else ');
}

export const confluentGoChecks: ClientChecks = {
  ...librdkafkaChecks,
  required: { consumer: ['group.id'] },
  deliveryListener: ['.Events()'],
  forbidsAbort: () => ['fatal'],
  phrases: {
    flush: (producer) => `${producer}.Flush(15000)`,
    init: (producer) => checked(`${producer}.InitTransactions(${CONTEXT})`),
    begin: (producer) => checked(`${producer}.BeginTransaction()`),
    commit: (producer) => checked(`${producer}.CommitTransaction(${CONTEXT})`),
    abort: (producer) => checked(`${producer}.AbortTransaction(${CONTEXT})`),
    sendOffsets,
    rewind: (consumer) => [
      `if assigned, err := ${consumer}.Assignment(); err != nil {`,
      `\t${PASS_ON}`,
      `} else if committed, err := ${consumer}.Committed(assigned, 30000); err != nil {`,
      `\t${PASS_ON}`,
      '} else {',
      '\tfor _, position := range committed {',
      '\t\tif position.Offset < 0 {',
      '\t\t\tposition.Offset = kafka.OffsetBeginning',
      '\t\t}',
      ...checked(`${consumer}.Seek(position, 0)`)
        .split('\n')
        .map((line) => `\t\t${line}`),
      '\t}',
      '}',
    ],
  },
};
