import { Kafka, logLevel, type Consumer, type ConsumerConfig, type Producer, type ProducerConfig } from 'kafkajs';
import { Socket } from 'node:net';
import type { Run } from './run';

/** Fetches in a row that bring nothing, after which the consumer has read to the end. */
const EMPTY_FETCHES = 3;
/** The shortest session with which the mock cluster lets a consumer join. */
const timing = { sessionTimeout: 3000, rebalanceTimeout: 3000, heartbeatInterval: 300, maxWaitTimeInMs: 100 };

function watchConsumer(consumer: Consumer, run: Run): Consumer {
  const { events } = consumer;
  let emptyFetches = 0;
  consumer.on(events.START_BATCH_PROCESS, () => {
    emptyFetches = 0;
    run.step('batch begins');
  });
  consumer.on(events.COMMIT_OFFSETS, () => run.step('commit'));
  consumer.on(events.CRASH, ({ payload }) => payload.restart || run.end('threw', payload.error));
  consumer.on(events.FETCH, () => {
    if (run.busy === 0 && ++emptyFetches === EMPTY_FETCHES) void consumer.disconnect().then(() => run.end('stopped'));
  });
  return consumer;
}

/** Every send goes to the cluster's topic of outputs, or to the one that refuses all writes. */
function watchProducer(producer: Producer, run: Run): Producer {
  const { failure, id } = run.own;
  let refusals = 0;
  const send: Producer['send'] = async ({ messages, ...options }) => {
    const isRefused =
      failure?.refusesSends && messages.some(({ key }) => String(key) === failure.record) && refusals++ < failure.times;
    const marked = messages.map((message) => ({ ...message, headers: { run: id } }));
    const result = await producer.send({ ...options, topic: isRefused ? 'forbidden' : 'outputs', messages: marked });
    run.step('send');
    return result;
  };
  return { ...producer, send };
}

/** Stands where a program says `Kafka`. Its clients are the real ones, in the run's own group on the mock cluster. */
export const watchedKafka = (run: Run) =>
  class {
    private readonly kafka = new Kafka({
      brokers: [run.plan.brokers],
      logLevel: logLevel.NOTHING,
      retry: { initialRetryTime: 20 },
      connectionTimeout: 20_000,
      socketFactory: ({ host, port, onConnect }) => {
        const socket = new Socket().setNoDelay();
        run.sockets.push(socket);
        return run.hasEnded ? socket : socket.connect(port, host, onConnect);
      },
    });

    consumer(config: ConsumerConfig): Consumer {
      return watchConsumer(this.kafka.consumer({ ...config, ...timing, groupId: run.own.id }), run);
    }

    producer(config?: ProducerConfig): Producer {
      // An idempotent producer first asks for all topics, which the forbidden one makes the cluster refuse.
      return watchProducer(this.kafka.producer({ ...config, idempotent: false }), run);
    }
  };
