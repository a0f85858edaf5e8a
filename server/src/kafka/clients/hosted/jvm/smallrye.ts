import { derivedTaint } from '../../../../engine/taint';
import { annotationOf } from '../../../../models/jvm/annotations';
import type { Framework, Member, ProducerSign } from '../../../model/hosted/description';
import { kafkaClients } from '../../kafka-clients/profile';
import { textIn, usingAny } from './declarations';
import { ownSetting, runByFramework } from './settings';
import { Channel, outputElsewhere } from './smallrye-channels';
import { messageTypes, read } from './smallrye-consumers';

/** SmallRye Reactive Messaging with its Kafka connector, as Quarkus runs it. */

const emitter = (sends: Readonly<Record<string, string>>, confirms?: 'atOnce' | 'never'): ProducerSign => ({
  types: ['Emitter', 'MutinyEmitter', 'ContextualEmitter', 'KafkaTransactions'],
  sends,
  transactions: confirms ? [] : ['withTransaction', 'withTransactionAndAck'],
  thenCalls: 'ack',
  read({ project, annotations, call, sender }) {
    const name = textIn(project, annotationOf({ annotations }, 'Channel'), 'value');
    const channel = name === undefined ? undefined : new Channel(project, 'outgoing', name);
    if (channel?.leadsTo !== 'kafka' && !derivedTaint(call.args)) return undefined;
    const output = channel?.output ?? outputElsewhere(sender.name);
    return confirms ? { ...output, confirms: () => confirms } : output;
  },
});

const ofRecord: Readonly<Record<string, Member>> = {
  getKey: 'part',
  getOffset: 'position',
  getPartition: 'partition',
  getTopic: 'about',
  getTimestamp: 'about',
};
const sameMessage = { object: 'message' } as const;
const untilStage =
  'Returns at once. Only what it returns tells when the broker has the record, so return that or wait for it.';

export const smallRye: Framework = {
  id: 'smallrye',
  name: 'the connector',
  client: kafkaClients,
  namespaces: ['org.eclipse.microprofile.reactive.messaging', 'io.smallrye.reactive.messaging'],
  settings: [
    {
      key: 'enable.auto.commit',
      default: false,
      about:
        'Lets the client commit all that it has polled, which is ahead of what the method has finished. It is off by default.',
    },
    {
      key: 'acks',
      default: '1',
      about:
        'How many replicas must have a record before its send succeeds. The connector’s default is 1, the leader alone.',
    },
    ownSetting(
      'commit-strategy',
      'consumer',
      null,
      'With throttled, the default, commits stop at the first record that is not acknowledged. With latest, each acknowledgement passes all earlier records. With ignore, nothing is committed.',
    ),
    ownSetting(
      'failure-strategy',
      'consumer',
      'fail',
      'What becomes of a rejected record: fail stops the channel, ignore loses the record, dead-letter-queue keeps it, and delayed-retry-topic tries it again later.',
    ),
    ownSetting(
      'dead-letter-queue.topic',
      'consumer',
      null,
      'Where rejected records go. Under delayed-retry-topic, a record is dropped after its last retry unless this is set.',
    ),
    ownSetting('batch', 'consumer', false, 'Gives the method a whole poll, which is acknowledged or rejected as one.'),
  ],
  profile: {
    ...runByFramework,
    isUsedIn: usingAny('@Incoming', '@Outgoing', '@Channel'),
    deciding: ['enable.auto.commit'],
    // The connector polls ahead of the method, so a commit inside poll does not wait for it.
    mechanics: (setting) => ({
      autoCommit: setting('enable.auto.commit') === true ? 'timer' : 'off',
      storesOnHandOver: true,
      storeThrows: false,
    }),
    onRethrow: 'rejects the record, or stops the channel where the method acknowledges by hand',
  },
  handlers: [{ annotation: 'Incoming' }, { annotation: 'Outgoing' }],
  read,
  outputsOf({ project, annotation, handler }) {
    const name = annotation?.name === 'Outgoing' ? textIn(project, annotation, 'value') : undefined;
    const channel = name === undefined ? undefined : new Channel(project, 'outgoing', name);
    return channel?.leadsTo === 'kafka' && !annotationOf(handler, 'Incoming') ? [channel.output] : [];
  },
  parameters: [
    { type: messageTypes, gives: sameMessage },
    { type: /^ConsumerRecord$/, gives: 'record' },
    { type: /Metadata$/, gives: 'about' },
  ],
  objects: {
    message: {
      ...ofRecord,
      getPayload: { each: 'payload' },
      getRecords: { each: 'payload' },
      withPayload: sameMessage,
      withMetadata: sameMessage,
      addMetadata: sameMessage,
      ack: {
        does: 'acknowledge',
        about:
          'Lets the connector commit this record. Under throttled, one that is never acknowledged holds back all later commits.',
      },
      nack: { does: 'fail', about: 'Hands the record to the channel’s failure-strategy.' },
    },
  },
  producers: [
    emitter({ send: untilStage, sendMessage: untilStage }),
    emitter(
      {
        sendAndAwait: 'Blocks until the broker has the record.',
        sendMessageAndAwait: 'Blocks until the broker has the record.',
      },
      'atOnce',
    ),
    emitter(
      {
        sendAndForget: 'Returns at once, and nothing tells when the broker has the record.',
        sendMessageAndForget: 'Returns at once, and nothing tells when the broker has the record.',
      },
      'never',
    ),
  ],
};
