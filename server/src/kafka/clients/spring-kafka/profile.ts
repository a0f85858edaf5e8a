import type { ClientCall } from '../../model/events';
import { callConsumer } from '../../model/consumer-calls';
import { backToRecord } from '../../model/hosted/loop';
import { isBefore, type Version } from '../../../frontends/java/build-files';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { nothing, objectsOf, type Value } from '../../../engine/values';
import { bySide } from '../intercepts';
import { consumerCalls } from '../kafka-clients/calls';
import { isDevelopmentOnly } from '../../../settings/development';
import { inVersionOf } from '../kafka-clients/extension';
import { interceptConsumer } from '../kafka-clients/intercept';
import { kafkaClientsFor } from '../kafka-clients/profile';
import type { CallSpec, ClientProfile, SettingSpec } from '../profile';
import { inert } from '../tables';
import { composedListenersIn } from './annotated-listeners';
import { badRecordsOver } from './bad-records';
import { addingTo } from './boot-settings';
import { ACK_MODE } from './container';
import { SpringKafka } from './extension';
import { isAcknowledgment } from './listener-arguments';
import { inContainerTransactions } from './listeners';
import { handlerThatDropsPoll } from './remaining-records';
import { interceptTemplate } from './template';

const packages =
  'annotation config core listener listener.adapter requestreply retrytopic support support.serializer transaction';

const ackMode: SettingSpec = {
  key: ACK_MODE,
  side: 'consumer',
  type: 'text',
  default: 'BATCH',
  about:
    'When the container commits. In the manual modes that is when the listener acknowledges; in all the others, after the listener has returned.',
};

const changes: Record<string, Partial<SettingSpec> | undefined> = {
  'enable.auto.commit': {
    default: false,
    about:
      'Unless it is set, the listener container turns it off and commits by its ack mode. On, the client commits inside poll, and a manual ack mode fails to start.',
  },
  'isolation.level': {
    spellings: Object.fromEntries(
      ['read_committed', 'read_uncommitted'].flatMap((level) => [
        [level, level],
        [level.replace('_', '-'), level],
      ]),
    ),
  },
  'transactional.id': {
    about:
      'The prefix of the transactional ids, which must differ between instances. As transaction-id-prefix it also makes Boot run each listener in a transaction.',
  },
};

const send: CallSpec = {
  role: 'send',
  confirms: 'task',
  about:
    'Only buffers the record. A later failure is logged and reaches the future; it holds back no commit unless you wait for that future.',
};

const acknowledging: Record<string, CallSpec> = {
  acknowledge: {
    role: 'commit',
    bare: 'position',
    isAsync: true,
    about:
      'Lets the container commit past this record. Leaving it out does not bring the record back: the next acknowledgement passes it.',
  },
  nack: { role: 'seek', about: 'Commits the records before this one, and has this one read again after the pause.' },
};

function interceptListener(ev: Evaluator, made: ClientCall): Value | undefined {
  const { client, call } = made;
  if (call.name === 'acknowledge') {
    if (inContainerTransactions.has(client)) return nothing;
    // `acknowledge(i)` commits the batch up to its record at that index.
    const record = objectsOf(call.args[0])[0]?.indexOf?.element;
    return record && callConsumer(ev, { ...made, call: { ...call, args: [record] } });
  }
  if (call.name !== 'nack') return interceptConsumer(ev, made);
  ev.emitEvent('seek', call.at, { ...made, ...backToRecord });
  return nothing;
}

/** Spring for Apache Kafka, over one version of the Java client. */
function springKafkaFor(version: Version | undefined, own?: Version): ClientProfile {
  const client = kafkaClientsFor(version);
  const { poll: _, ...onConsumer } = consumerCalls;
  return {
    ...client,
    id: 'spring-kafka',
    namespaces: packages.split(' ').map((name) => `org.springframework.kafka.${name}`),
    settings: [...client.settings.map((spec) => ({ ...spec, ...changes[spec.key] })), ackMode],
    // The factory closes its producer, which flushes, and the container runs the transactions.
    checks: {
      ...client.checks,
      badRecords: client.checks.badRecords && badRecordsOver(client.checks.badRecords),
      handlerThatDropsPoll,
      dropsQueue: false,
      failureLog: undefined,
      isSendCompletable: own !== undefined && !isBefore(own, 3),
      forbidsAbort: undefined,
      fencesByGroup: undefined,
      phrases: undefined,
    },
    phrases: {
      ...client.phrases,
      // The container's error handler writes them.
      deadLetters: undefined,
      acknowledge: (params) => params.filter(isAcknowledgment).map(({ name }) => `${name}.acknowledge();`)[0],
      acknowledgement: { parameter: 'Acknowledgment acknowledgment', call: 'acknowledgment.acknowledge();' },
    },
    valueParameterOf: (params) =>
      params.find(({ annotations = [] }) => !annotations.some(({ name }) => name.startsWith('Header'))),
    deciding: ['enable.auto.commit'],
    mechanics: (setting) => ({ ...client.mechanics(setting), isGroupless: false }),
    types: { ...client.types, clients: {}, wrappers: [] },
    calls: {
      consumer: { ...onConsumer, ...acknowledging },
      producer: {
        send,
        sendDefault: send,
        sendAndReceive: send,
        flush: { role: 'flush' },
        executeInTransaction: {
          role: 'special',
          callSites: 'send',
          about: 'Runs its sends in a transaction of their own, which no input offset is part of.',
        },
        ...inert(
          'setDefaultTopic setObservationEnabled setProducerListener setMessageConverter setAllowNonTransactional setTransactionIdPrefix getDefaultTopic getProducerFactory isTransactional inTransaction partitionsFor metrics toString',
        ),
      },
    },
    distinctive: { consumer: [], producer: [] },
    failures: [],
    onRethrow: 'leaves the record to the container’s error handler',
    callSites: {
      names: ['setMessageListener', 'setupMessageListener', 'messageListener', 'KafkaTemplate'],
      annotations: ['KafkaListener', 'KafkaHandler', 'Scheduled'],
      find: (index, files) => composedListenersIn(index, files).map((fn) => ({ fn, depth: 0 })),
    },
    extension: () => new SpringKafka(inVersionOf(springKafkaFor)),
    intercept: bySide(interceptListener, interceptTemplate),
    changeSetting: (changed, key, value) => {
      const { settings, origin } = changed;
      const { at, written } = settings.get(key) ?? {};
      // An entry of a listener's `properties` has its value inside a string.
      if (at && !written?.definition.valueAt) return [{ to: 'replace', at, text: String(value) }];
      return written && !isDevelopmentOnly(written.definition.at)
        ? client.changeSetting?.(changed, key, value)
        : addingTo(settings.config, origin.side, key, String(value));
    },
  };
}

export const springKafka = springKafkaFor(undefined);
