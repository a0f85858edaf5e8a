import type { ClientCall } from '../../model/events';
import { callProducer } from '../../model/producer-calls';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { newList } from '../../../engine/library/collections';
import { nothing, type Value } from '../../../engine/values';
import { idempotenceConflicts } from '../checks/conflicts';
import { aiokafkaDeadLetters } from '../dead-letters/python';
import type { ClientProfile } from '../profile';
import { inert } from '../tables';
import { buffering, typesOf } from './common';
import { interceptKeywordClient, keywordExtension, transactionOf } from './keyword-calls';
import { committingBy, consumerCalls, keywordClient, keywordSettings, phrasesOf } from './keyword-clients';
import { transactionCalls, transactionPhrases } from './transactions';

function intercept(ev: Evaluator, made: ClientCall): Value | undefined {
  const { call, spec, client } = made;
  // A coroutine that nothing awaits never runs.
  if (call.use === 'dropped' && (spec.role === 'commit' || spec.role === 'flush'))
    return (ev.emitEvent('inert', call.at, made), nothing);
  if (spec.role === 'special') return transactionOf(made);
  if (spec.role === 'init' && client.settings.get('transactional.id')?.value === null)
    return callProducer(ev, { ...made, spec: { role: 'inert' } });
  if (spec.role === 'init' && !client.origin.isBuilt) return nothing;
  if (call.name === 'create_batch') return newList(ev, call.at);
  const result = interceptKeywordClient(ev, made);
  return (call.name === 'send' || call.name === 'send_batch') && result ? buffering(ev, call, result) : result;
}

export const aiokafka: ClientProfile = {
  ...keywordClient,
  id: 'aiokafka',
  namespaces: ['aiokafka'],
  settings: keywordSettings({
    'enable.auto.commit': {
      about:
        'Lets a background task commit all that was handed over, at any await in your handler. stop() commits it too.',
    },
  }),
  mechanics: committingBy('timer'),
  types: typesOf('ConsumerRecord', { consumer: 'AIOKafkaConsumer', producer: 'AIOKafkaProducer' }),
  calls: {
    consumer: {
      ...consumerCalls,
      getone: {
        role: 'poll',
        about: 'Hands over the next record and moves the position past it, where the automatic commit finds it.',
      },
      getmany: {
        role: 'poll',
        gives: 'partitions',
        about: 'Hands over a batch, by partition, and moves the position past all of it.',
      },
      __anext__: { role: 'poll' },
      seek_to_committed: { role: 'seek', about: 'Goes back to the group’s committed offsets.' },
      stop: {
        role: 'close',
        about:
          'Leaves the group. With enable_auto_commit on, which is the default, it first commits all that was handed over, even after a failure.',
      },
      ...inert('start last_poll_timestamp'),
    },
    producer: {
      send: {
        role: 'send',
        confirms: 'task',
        about:
          'Awaiting this only buffers the record. It gives a future, which must be awaited too before the broker is known to have it.',
      },
      send_batch: {
        role: 'send',
        confirms: 'task',
        about: 'Awaiting this only buffers the batch. It gives a future, which must be awaited too.',
      },
      send_and_wait: {
        role: 'send',
        confirms: 'task',
        about: 'Sends a record and waits until the broker has it. It raises if the delivery fails.',
      },
      flush: { role: 'flush', about: 'Waits until the buffer is empty. It does not say whether the records arrived.' },
      start: {
        role: 'init',
        about: 'Connects. With a transactional_id it also claims that id, which fences an earlier producer.',
      },
      stop: { role: 'close', about: 'Sends what is still buffered, then disconnects.' },
      __enter__: { role: 'init' },
      __exit__: { role: 'close' },
      transaction: {
        role: 'special',
        callSites: 'send',
        about:
          'A block that commits its transaction, or aborts it after an exception. It does not move the consumer back.',
      },
      ...transactionCalls,
      ...inert('partitions_for create_batch'),
    },
  },
  distinctive: { consumer: ['getone', 'getmany'], producer: ['send_and_wait'] },
  phrases: { ...phrasesOf('aiokafka', 'await ', 'stop'), deadLetters: aiokafkaDeadLetters },
  checks: {
    conflicts: idempotenceConflicts(5).filter(({ key }) => key === 'acks'),
    dropsQueue: true,
    fatalSigns: /fenc/i,
    // The block's own abort is left out after a fatal error.
    forbidsAbort: ({ isImplicit }) => (isImplicit ? [] : ['fatal']),
    fencesByGroup: () => false,
    phrases: {
      ...transactionPhrases('await '),
      rewind: (consumer) => [
        `for assigned, last_commit in (await ${consumer}.seek_to_committed()).items():`,
        '\tif last_commit is None:',
        `\t\tawait ${consumer}.seek_to_beginning(assigned)`,
      ],
    },
  },
  extension: () => keywordExtension(aiokafka),
  intercept,
};
