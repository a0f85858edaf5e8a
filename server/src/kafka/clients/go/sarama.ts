import type { ClientCall } from '../../model/events';
import { planOf, Client } from '../../model/client';
import { move, topicsIn } from '../../model/consumer-calls';
import { runHostedLoop } from '../../model/hosted/loop';
import { adoptClient, openClient } from '../../model/open-client';
import { poll } from '../../model/polls';
import { OutsideChannel } from '../../../models/go/channels';
import { checked } from '../../../frontends/go/print-errors';
import { promoting } from '../../../models/go/wiring';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { declarationOf } from '../../../engine/evaluate/typing';
import { unwrittenCall, type Call, type Extension } from '../../../engine/extension';
import type { FunctionDecl } from '../../../ir/ir';
import { defer } from '../../../engine/library/deferring';
import { taintOf } from '../../../engine/taint';
import { isNull, literal, nothing, Obj, objectsIn, objectsOf, test, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import { saramaDeadLetters } from '../dead-letters/go';
import { bySide } from '../intercepts';
import type { ClientProfile, Side } from '../profile';
import { noTypes } from '../tables';
import { goCallSites } from './call-sites';
import { conversion, packageOf, type PackageFunction } from './package';
import { saramaCalls } from './sarama-calls';
import { changeSetting, checks, configNames, GROUP, IS_SYNC, newConfig, settings } from './sarama-config';
import { goClient, moveRecords, reportsOf, sendMessages } from './shared';
import { oneOf } from '../../../engine/choices';

const namespaces = ['github.com/IBM/sarama', 'github.com/Shopify/sarama', 'gopkg.in/Shopify/sarama.v1'];
const HANDLER = 'ConsumeClaim';

/** The call that was given the config of each connection. */
const connections = new WeakMap<Obj, Call>();

/** Every constructor takes its config, or a connection that has one, last. */
const open =
  (side: Side, typeName: string, groupPosition?: number): PackageFunction =>
  (ev, call) => {
    const { at, name } = call;
    const giving = name.endsWith('FromClient')
      ? objectsOf(call.args.at(-1)).flatMap((each) => connections.get(each) ?? [])[0]
      : call;
    const [given, written] = [giving?.args.at(-1), giving?.syntax.at(-1)?.value];
    const configs = given && isNull(given) ? [newConfig(ev, at, call.module)] : objectsOf(given);
    const group = groupPosition === undefined ? nothing : (call.args[groupPosition] ?? nothing);
    const withGroup = (config: Obj) => {
      const { fields, home, unseen, type } = config;
      const own = new Obj({ fields: new Map(fields), home, unseen, type });
      const valueAt = groupPosition === undefined ? undefined : call.syntax[groupPosition]?.value.at;
      if (side === 'consumer')
        ev.cellOf(own, GROUP).define({ site: call.at, value: group, region: ev.region, at: valueAt, valueAt });
      // Given nil, it makes a config of its own that suits it.
      if (typeName === 'SyncProducer' && given && !isNull(given))
        ev.cellOf(own, IS_SYNC).define({ site: call.at, value: literal(true), region: ev.region });
      return own;
    };
    const plan = planOf(sarama, side, at, written?.at);
    const config = oneOf((configs.length > 0 ? configs : [new Obj({ at })]).map(withGroup));
    const opened = openClient(ev, plan, config, { name: typeName, args: [], from: call.module });
    const isNamed = written?.kind === 'name' || written?.kind === 'member';
    for (const client of Client.allIn(opened))
      if (giving && isNamed) configNames.set(client, { name: ev.index.source(written.at), at: giving.at });
    return opened;
  };

/** The channel of a claim, or of a partition consumer. */
function messagesOf(ev: Evaluator, client: Client, call: Call): Obj {
  // A fix marks the record on the session, so that stands for the consumer.
  const session = ev.frame.fn?.params.find(({ type, name }) => type?.name === 'ConsumerGroupSession' && name !== '_');
  const made = { client, call: { ...call, receiverAt: session?.at }, spec: { role: 'poll' } } as const;
  return new Obj({ at: call.at, native: new OutsideChannel({ receive: () => poll(ev, made), endsOnShutdown: true }) });
}

/** One session of a group. */
function runSession(ev: Evaluator, client: Client, handler: Value, call: Call): void {
  const { at } = call;
  const session = new Obj({ at, native: client, type: { name: 'ConsumerGroupSession', args: [] } });
  const onClaim = (each: Call) => (each.name === 'Messages' ? messagesOf(ev, client, each) : new Obj({ at: each.at }));
  const claim = new Obj({ at, native: { call: onClaim } });
  const callIfDeclared = (name: string, ...args: Value[]) =>
    objectsOf(handler).some((each) => hasMethod(ev, each, name, at))
      ? ev.callMember(handler, { ...unwrittenCall(name, at, args), isImplicit: true })
      : nothing;
  runHostedLoop(ev, {
    behaviour: { delivers: 'channel', acknowledges: 'never', onFailure: { does: 'stop' } },
    poll: { client, call, spec: { role: 'poll' } },
    host: call.name,
    handle() {
      callIfDeclared('Setup', session);
      callIfDeclared(HANDLER, session, claim);
      return callIfDeclared('Cleanup', session);
    },
  });
}

function hasMethod(ev: Evaluator, object: Obj, name: string, at: Span): boolean {
  const decl = declarationOf(ev, object);
  if (decl && ev.index.methods(decl, name).some(({ body }) => body)) return true;
  return objectsOf(promoting(ev, object, name, at)).some(
    (embedded) => embedded !== object && hasMethod(ev, embedded, name, at),
  );
}

/** The groups of one application, and those of them whose handler the code does not show. */
const groups = new WeakMap<Evaluator, { readonly all: Set<Client>; readonly unhandled: Set<Client> }>();

function consume(ev: Evaluator, made: ClientCall): Value {
  const { client, call } = made;
  const [, topics, given] = call.args;
  ev.emitEvent('subscribe', call.at, { ...made, topics: topicsIn(topics) });
  // Tracing libraries wrap the handler.
  const candidates = objectsOf(given).flatMap((each) => [each, ...(each.home ? [] : objectsIn(each.inputs ?? []))]);
  const handlers = candidates.filter((each) => hasMethod(ev, each, HANDLER, call.at));
  groups.get(ev)?.[handlers.length > 0 ? 'all' : 'unhandled'].add(client);
  if (handlers.length > 0) runSession(ev, client, oneOf(handlers, given?.kind === 'choice' && given.isGuess), call);
  return nothing;
}

/** The consumer that last began to read a partition, whose offsets an offset manager is taken to keep. */
const partitionReaders = new WeakMap<Evaluator, Client>();

/** Also stands for the managers of its partitions. */
const offsetManager: PackageFunction = (_, { at }) => {
  const call = (each: Call, ev: Evaluator): Value => {
    const client = partitionReaders.get(ev);
    const made = client && { client, call: each, spec: { role: 'commit', bare: 'stored' } as const };
    if (made && each.name === 'MarkOffset') move(ev, made, 'store', each.args[0]);
    if (made && each.name === 'Commit') move(ev, made, 'commit', undefined);
    return each.name === 'ManagePartition' ? manager : new Obj({ at: each.at, name: each.name });
  };
  const manager = new Obj({ at, native: { call } });
  return manager;
};

/** A producer's status tells the class of the failure that it last had. */
function statusOf(at: Span): Obj {
  const traits = new Map([
    ['ProducerTxnFlagFatalError', 'fatal'],
    ['ProducerTxnFlagAbortableError', 'abortable'],
  ]);
  const hasFlag = (flag: Value) => {
    const trait = traits.get(objectsOf(flag)[0]?.name ?? '');
    return trait === undefined ? undefined : test({ is: 'failure', trait });
  };
  return new Obj({ at, native: { index: hasFlag } });
}

function callOnConsumer(ev: Evaluator, made: ClientCall): Value | undefined {
  const { client, call } = made;
  const { at, args } = call;
  const offset = args[2] ?? nothing;
  const start = { from: offset.kind === 'literal' ? 'fixed' : 'elsewhere' } as const;
  switch (call.name) {
    case 'Consume':
      return consume(ev, made);
    case 'ConsumePartition':
      partitionReaders.set(ev, client);
      ev.emitEvent('assign', at, { ...made, topics: topicsIn(args[0]), start, isOnePartition: true });
      return new Obj({
        at,
        native: { call: (each) => (each.name === 'Messages' ? messagesOf(ev, client, each) : undefined) },
      });
    case 'Messages':
      return messagesOf(ev, client, call);
    case 'MarkMessage':
      return moveRecords(ev, made, 'store', args.slice(0, 1));
    case 'MarkOffset':
      return (move(ev, made, 'store', offset), nothing);
    case 'ResetOffset':
      if (!taintOf(offset)) ev.emitEvent('seek', at, { ...made, start: { from: 'elsewhere' } });
      return nothing;
    default:
      return undefined;
  }
}

function callOnProducer(ev: Evaluator, made: ClientCall): Value | undefined {
  const { call, spec } = made;
  const { at, name, args } = call;
  if (name === 'TxnStatus') return statusOf(at);
  if (name === 'Input') {
    const send = (_: Evaluator, { args: [messages = nothing] }: Call) => {
      sendMessages(ev, made, { messages, isConfirmed: false, listener: new Obj({ at }) });
    };
    return new Obj({ at, native: new OutsideChannel({ send }) });
  }
  if (name === 'Successes' || name === 'Errors')
    return (ev.emitEvent('inert', at, made), new Obj({ at, native: reportsOf(made) }));
  if (spec.role === 'send') return sendMessages(ev, made, { messages: args[0] ?? nothing, isConfirmed: true });
  return name.startsWith('AddMessage') ? moveRecords(ev, made, 'transaction', args.slice(0, 1)) : undefined;
}

function extension(): Extension {
  const connect: PackageFunction = (_, call) => {
    const connection = new Obj({ at: call.at, native: { call: ({ at }) => new Obj({ at }) } });
    return (connections.set(connection, call), connection);
  };
  const own = packageOf(sarama, {
    NewConfig: (ev, { at, module }) => newConfig(ev, at, module),
    NewClient: connect,
    NewOffsetManagerFromClient: offsetManager,
    NewConsumerGroup: open('consumer', 'ConsumerGroup', 1),
    NewConsumerGroupFromClient: open('consumer', 'ConsumerGroup', 0),
    NewConsumer: open('consumer', 'Consumer'),
    NewConsumerFromClient: open('consumer', 'Consumer'),
    NewSyncProducer: open('producer', 'SyncProducer'),
    NewSyncProducerFromClient: open('producer', 'SyncProducer'),
    NewAsyncProducer: open('producer', 'AsyncProducer'),
    NewAsyncProducerFromClient: open('producer', 'AsyncProducer'),
    RequiredAcks: conversion,
    StringEncoder: conversion,
    ByteEncoder: conversion,
  });
  const known = { all: new Set<Client>(), unhandled: new Set<Client>() };
  const strays = new Set<FunctionDecl>();
  return {
    member: own.member,
    call: (call, ev) => (groups.set(ev, known), own.call(call, ev)),
    // A handler that no group is seen to get runs on the group that lacks one, or on the only group.
    enter(fn, self, ev) {
      if (fn.name !== HANDLER || !self) return false;
      const unseen = () =>
        adoptClient(new Obj({ at: fn.at, unseen: 'its group' }), { profile: sarama, side: 'consumer', at: fn.at });
      const run = () => {
        if (ev.entered.has(fn) && !strays.has(fn)) return;
        strays.add(fn);
        const [only, other] = known.unhandled.size > 0 ? known.unhandled : known.all;
        runSession(ev, (other ? undefined : only) ?? unseen(), self, unwrittenCall(HANDLER, fn.at));
      };
      // A later entry point may yet give it to its group.
      defer(ev, { at: fn.at, run, stage: 'loop', site: fn, owner: self });
      return true;
    },
  };
}

const consumer = { side: 'consumer', typeArgs: 0 } as const;
const producer = { side: 'producer', typeArgs: 0 } as const;

export const sarama: ClientProfile = {
  ...goClient,
  namespaces,
  settings,
  extension,
  changeSetting,
  id: 'sarama',
  deciding: ['enable.auto.commit'],
  mechanics: (setting) => ({
    autoCommit: setting('enable.auto.commit') ? 'timer' : 'off',
    storesOnHandOver: false,
    storeThrows: false,
  }),
  refusesSharing: true,
  onRethrow: 'ends the session, so that the next one reads the record again',
  intercept: bySide(callOnConsumer, callOnProducer),
  types: {
    ...noTypes,
    configs: { Config: 'either' },
    clients: {
      ConsumerGroup: consumer,
      ConsumerGroupSession: consumer,
      Consumer: consumer,
      PartitionConsumer: consumer,
      SyncProducer: producer,
      AsyncProducer: producer,
    },
    record: 'ConsumerMessage',
  },
  callSites: {
    ...goCallSites,
    names: ['NewConfig', 'NewConsumerGroup', 'NewConsumerGroupFromClient', 'NewSyncProducer', 'NewAsyncProducer'],
    methods: [HANDLER],
  },
  calls: saramaCalls,
  distinctive: { consumer: [], producer: ['BeginTxn', 'AddMessageToTxn'] },
  phrases: {
    store: (session, message) => `${session}.MarkMessage(${message}, "")`,
    commit: (session, message) => `${session}.MarkMessage(${message}, "")\n${session}.Commit()`,
    commitEach: (session) => `${session}.Commit()`,
    seek: () => [],
    close: (group) => `${group}.Close()`,
    next: (offset) => `${offset}+1`,
    deadLetters: saramaDeadLetters,
    resume: 'sarama.OffsetOldest',
  },
  checks: {
    ...checks,
    dropsQueue: true,
    phrases: {
      begin: (name) => checked(`${name}.BeginTxn()`),
      commit: (name) => checked(`${name}.CommitTxn()`),
      abort: (name) => checked(`${name}.AbortTxn()`),
    },
  },
};
