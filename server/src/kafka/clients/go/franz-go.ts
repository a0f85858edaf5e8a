import type { ClientCall } from '../../model/events';
import { planOf, Client } from '../../model/client';
import { mayRebalance, move } from '../../model/consumer-calls';
import { adoptClient, openClient } from '../../model/open-client';
import { errorOf } from '../../../models/go/errors';
import { startGoroutine } from '../../../models/go/goroutines';
import { checked, CONTEXT } from '../../../frontends/go/print-errors';
import { either } from '../../../engine/evaluate/branch-values';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call, Extension } from '../../../engine/extension';
import type { FunctionDecl } from '../../../ir/ir';
import { summaryOf } from '../../../ir/walk';
import { guarded } from '../../../engine/library/failures-as-values';
import { isNull, literal, nothing, Obj, type Value } from '../../../engine/values';
import { getOrInsert } from '../../../support/memo';
import { franzDeadLetters } from '../dead-letters/go';
import type { CallSpec, ClientProfile, Mechanics, Side } from '../profile';
import { noTypes } from '../tables';
import { goCallSites } from './call-sites';
import { fetchesOf, raising } from './franz-fetches';
import {
  changeSetting,
  COMMIT,
  conflicts,
  GREEDY,
  MARKS,
  noteOption,
  optionsOf,
  PARTITIONER,
  settings,
  valueFunctions,
} from './franz-options';
import { conversion, packageOf } from './package';
import { failIfCancelled, goClient, moveRecords, sendMessages, withoutContext } from './shared';
import { closuresIn } from '../../../engine/contents';
import { oneOf } from '../../../engine/choices';

const PACKAGE = 'github.com/twmb/franz-go/pkg/kgo';

/** One object is both a consumer and a producer. It acts as the consumer, which passes the other calls on. */
const producers = new WeakMap<Client, Client>();
const defaultTopics = new WeakMap<Client, Value | undefined>();

function open(ev: Evaluator, call: Call): Value {
  const { at, name } = call;
  const { config, calls, topics } = optionsOf(ev, call);
  const type = { name: name.slice('New'.length), args: [], from: PACKAGE };
  const unjudged = calls.has('ShareGroup') ? 'how a share consumer acknowledges its records' : undefined;
  const opened = (side: Side) => openClient(ev, { ...planOf(franzGo, side, at), unjudged }, config, type);
  const consumes = config.unseen !== undefined || [...calls.keys()].some((each) => each.startsWith('Consume'));
  const [sender, reader] = [opened('producer'), consumes ? opened('consumer') : undefined];
  const [[producer], [client]] = [Client.allIn(sender), Client.allIn(reader)];
  if (producer) defaultTopics.set(producer, calls.get('DefaultProduceTopic')?.args[0]);
  if (!client || !producer || !reader) return sender;
  producers.set(client, producer);
  const onRevoked = calls.get('OnPartitionsRevoked');
  if (onRevoked) Object.assign(client.origin.parts, { onRevoked });
  const made = { client, call: { ...call, isImplicit: true }, topics };
  if (calls.has('ConsumerGroup')) ev.emitEvent('subscribe', at, { ...made, spec: { role: 'subscribe' } });
  // The handler may start the goroutines that the records are later handed to.
  for (const handler of closuresIn(calls.get('OnPartitionsAssigned')?.args ?? []))
    ev.callBack(handler, [new Obj({ at }), reader], at);
  return reader;
}

function producerOf(client: Client): Client {
  const { side, at } = client.origin;
  if (side === 'producer') return client;
  return getOrInsert(producers, client, () => adoptClient(new Obj({ at }), { profile: franzGo, side: 'producer', at }));
}

const wakesSomeone = (fn: FunctionDecl) => ['Done', 'send', 'close'].some((signal) => summaryOf(fn).calls.has(signal));

function produce(ev: Evaluator, made: ClientCall): Value {
  const { client, call } = made;
  const { at, args } = call;
  const [, record = nothing, promise = nothing] = args;
  const topic = defaultTopics.get(client);
  if (call.name === 'ProduceSync') {
    const flow = ev.capture(() => sendMessages(ev, made, { messages: oneOf(args.slice(1)), topic, isConfirmed: true }));
    const error = errorOf(ev, flow, at);
    const result = new Obj({ at, native: { member: (name) => (name === 'Err' ? error : undefined) } });
    return new Obj({
      at,
      native: {
        call: (each) => raising(ev, error, each.at),
        index: () => result,
        iterate: (body) => void body(result),
      },
    });
  }
  // A promise that wakes someone lets that code wait for the delivery.
  const [callback] = closuresIn([promise]);
  if (!callback?.fns.some(wakesSomeone)) {
    const listener = isNull(promise) ? undefined : promise;
    return sendMessages(ev, made, { messages: record, topic, isConfirmed: false, listener });
  }
  startGoroutine(ev, at, call.name, () => {
    const flow = ev.capture(() => sendMessages(ev, made, { messages: record, topic, isConfirmed: true }));
    ev.callBack(callback, [new Obj({ at }), errorOf(ev, flow, at)], at);
  });
  return nothing;
}

/** A session's `End` adds the polled offsets, and rewinds whenever it does not commit. */
function end(ev: Evaluator, made: ClientCall, consumer: Client | undefined): Value {
  const { at, args } = made.call;
  const implicit = { ...made.call, isImplicit: true, args: [] };
  const abort = () => {
    ev.emitEvent('transaction', at, { ...made, step: 'abort' });
    if (consumer) ev.emitEvent('seek', at, { ...made, call: implicit, client: consumer, start: { from: 'committed' } });
    return literal(false);
  };
  const commit = () => {
    if (consumer) move(ev, { ...made, call: implicit }, 'transaction', undefined);
    ev.emitEvent('transaction', at, { ...made, step: 'commit' });
  };
  const tryCommit = () => {
    if (consumer) guarded(ev, at, commit, abort);
    else commit();
    return new Obj({ at });
  };
  return either(ev, args[1] ?? nothing, at, tryCommit, abort);
}

/** `EndAndBeginTransaction(ctx, how, commit, onEnd)` flushes, ends the transaction as `commit` says, and opens the next. */
function endAndBegin(ev: Evaluator, made: ClientCall): Value {
  const { call } = made;
  ev.emitEvent('flush', call.at, { ...made, call: { ...call, isImplicit: true } });
  end(ev, { ...made, call: { ...call, args: call.args.slice(1) } }, undefined);
  ev.emitEvent('transaction', call.at, { ...made, step: 'begin' });
  return new Obj({ at: call.at });
}

function intercept(ev: Evaluator, made: ClientCall): Value | undefined {
  const { client, call, spec } = made;
  const { at, name } = call;
  const onProducer = () => ({ ...made, client: producerOf(client), spec: producerCalls[name] ?? spec });
  if (name === 'Client') return call.receiver;
  if (name === 'EndAndBeginTransaction') return endAndBegin(ev, onProducer());
  if (name.startsWith('End')) return end(ev, onProducer(), name === 'End' ? client : undefined);
  if (producerCalls[name]?.role === 'send') return produce(ev, onProducer());
  if (client.origin.side === 'producer') return undefined;
  if (Object.hasOwn(producerCalls, name)) {
    const result = producerOf(client).call(call, ev);
    return name.startsWith('Close') ? undefined : result;
  }
  if (spec.role === 'poll') return (mayRebalance(ev, made), fetchesOf(ev, made));
  if (spec.role === 'store' && client.settings.get(MARKS)?.value === false)
    return (ev.emitEvent('inert', at, made), nothing);
  if (spec.role === 'commit') failIfCancelled(ev, call);
  if (spec.role !== 'commit' && spec.role !== 'store') return undefined;
  const own = spec.role === 'commit' ? withoutContext(made) : made;
  if (name.endsWith('Records')) return moveRecords(ev, own, spec.role);
  move(ev, own, spec.role, spec.bare ? undefined : own.call.args[0]);
  return new Obj({ at });
}

function extension(): Extension {
  const functions = { ...valueFunctions, NewClient: open, NewGroupTransactSession: open };
  const own = packageOf(franzGo, { ...functions, TransactionEndTry: conversion }, { TryCommit: true, TryAbort: false });
  return {
    member: own.member,
    call(call, ev) {
      const result = own.call(call, ev);
      if (result && call.module === PACKAGE && !Object.hasOwn(functions, call.name)) noteOption(ev, call, result);
      return result;
    },
  };
}

const mechanics: ClientProfile['mechanics'] = (setting): Mechanics => {
  const isOn = setting(COMMIT) === true;
  const hasMarks = setting(MARKS) === true;
  return {
    autoCommit: !isOn ? 'off' : hasMarks || setting(GREEDY) ? 'timer' : 'poll',
    storesOnHandOver: isOn && !hasMarks,
    storeThrows: false,
    closesWithoutCommit: true,
    isGroupless: !setting('group.id'),
  };
};

const producerCalls: Readonly<Record<string, CallSpec>> = {
  Produce: {
    role: 'send',
    confirms: 'callback',
    about: 'Only buffers a record. A failure reaches the promise, or nobody.',
  },
  TryProduce: { role: 'send', confirms: 'callback' },
  ProduceSync: {
    role: 'send',
    confirms: 'task',
    about: 'Waits for the records. A failure shows only in its results, as through FirstErr.',
  },
  Flush: { role: 'flush', about: 'Waits until every buffered record has succeeded or failed.' },
  Close: { role: 'dispose', about: 'Leaves the group, and fails the records that are still buffered.' },
  CloseAllowingRebalance: { role: 'dispose' },
  Begin: { role: 'begin' },
  BeginTransaction: { role: 'begin' },
  End: {
    role: 'commitTransaction',
    about: 'Flushes, adds the polled offsets and commits; or aborts, and rewinds to the committed offsets.',
  },
  EndTransaction: { role: 'commitTransaction', about: 'Commits or aborts. It neither flushes nor adds input offsets.' },
  EndAndBeginTransaction: {
    role: 'commitTransaction',
    about: 'Flushes, commits or aborts, and begins the next transaction.',
  },
  Client: { role: 'special' },
};

const pollAbout = 'With the default auto commit, it lets the timer commit all that the poll before it returned.';

export const franzGo: ClientProfile = {
  ...goClient,
  settings,
  mechanics,
  intercept,
  extension,
  changeSetting,
  id: 'franz-go',
  givesContext: true,
  namespaces: [PACKAGE],
  deciding: ['group.id', COMMIT, GREEDY, MARKS],
  types: {
    ...noTypes,
    clients: { Client: { side: 'consumer', typeArgs: 0 }, GroupTransactSession: { side: 'consumer', typeArgs: 0 } },
    record: 'Record',
  },
  callSites: { ...goCallSites, names: ['NewClient', 'NewGroupTransactSession'] },
  calls: {
    consumer: {
      ...producerCalls,
      PollFetches: { role: 'poll', gives: 'batch', about: `Returns the records that have been fetched. ${pollAbout}` },
      PollRecords: { role: 'poll', gives: 'batch', about: `Returns up to that many records. ${pollAbout}` },
      CommitRecords: {
        role: 'commit',
        about: 'Commits, for each partition, the highest offset among the records plus one.',
      },
      CommitOffsets: { role: 'commit', isAsync: true, about: 'Commits exactly these offsets, without waiting.' },
      CommitOffsetsSync: { role: 'commit', about: 'Commits exactly these offsets: pass the next ones to read.' },
      CommitUncommittedOffsets: {
        role: 'commit',
        bare: 'position',
        about: 'Commits all that has been polled, whatever is finished or marked.',
      },
      CommitMarkedOffsets: { role: 'commit', bare: 'stored', about: 'Commits what has been marked.' },
      MarkCommitRecords: {
        role: 'store',
        about: 'Marks the records for the timer to commit. Without AutoCommitMarks it does nothing.',
      },
      MarkCommitOffsets: {
        role: 'store',
        about: 'Marks exactly these offsets. Without AutoCommitMarks it does nothing.',
      },
      SetOffsets: { role: 'seek' },
      UncommittedOffsets: { role: 'position' },
      Close: { role: 'close', about: producerCalls.Close?.about },
      CloseAllowingRebalance: { role: 'close' },
    },
    producer: producerCalls,
  },
  distinctive: { consumer: ['PollFetches', 'PollRecords'], producer: ['ProduceSync'] },
  phrases: {
    commit: (client, record) => checked(`${client}.CommitRecords(${CONTEXT}, ${record})`),
    commitBatch: (client) => checked(`${client}.CommitUncommittedOffsets(${CONTEXT})`),
    commitEach: (client, records) => `${client}.CommitRecords(${CONTEXT}, ${records}...)`,
    seek: () => [],
    close: (client) => `${client}.Close()`,
    next: (offset) => `${offset} + 1`,
    deadLetters: franzDeadLetters,
    resume: 'kgo.NewOffset()',
  },
  checks: {
    conflicts,
    dropsQueue: true,
    partitioners: [
      {
        settings: [PARTITIONER],
        ignoresKey: /^(?:RoundRobin|Sticky|LeastBackup)Partitioner$/,
        hashing: (client = 'kgo') => `${client}.StickyKeyPartitioner(nil)`,
      },
    ],
    fencesByGroup: () => true,
    phrases: { flush: (client) => `${client}.Flush(${CONTEXT})` },
  },
};
