import type { ClientCall } from '../../model/events';
import { planOf, Client } from '../../model/client';
import { topicsIn } from '../../model/consumer-calls';
import { openClient } from '../../model/open-client';
import { Settings } from '../../model/settings';
import { checked, CONTEXT } from '../../../frontends/go/print-errors';
import { allocate } from '../../../engine/evaluate/construction';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call, Extension } from '../../../engine/extension';
import { isNull, literal, nothing, Obj, objectsOf, primitiveOf, type Value } from '../../../engine/values';
import { kafkaGoDeadLetters } from '../dead-letters/go';
import type { ClientProfile, SettingSpec } from '../profile';
import { noTypes } from '../tables';
import { goCallSites } from './call-sites';
import { packageOf } from './package';
import { acksSetting, enumOf, groupSetting, isolationSetting, resetSetting } from './settings';
import { fieldIn, goClient, moveRecords, pollOrFail, sendMessages, withoutContext } from './shared';
import { oneOf } from '../../../engine/choices';

const PACKAGE = 'github.com/segmentio/kafka-go';

const settings: readonly SettingSpec[] = [
  groupSetting('GroupID'),
  {
    key: 'auto.commit.interval.ms',
    property: 'CommitInterval',
    side: 'consumer',
    type: 'number',
    default: 0,
    about: 'Above 0, commits are queued and a timer sends them. It never commits what FetchMessage has only read.',
  },
  {
    ...resetSetting('StartOffset', 'earliest'),
    enum: enumOf('kafka', ['FirstOffset', -2, 'earliest'], ['LastOffset', -1, 'latest']),
  },
  {
    ...isolationSetting('IsolationLevel', 'This client hides only those of open ones.'),
    enum: enumOf('kafka', ['ReadUncommitted', 0, 'read_uncommitted'], ['ReadCommitted', 1, 'read_committed']),
  },
  {
    ...acksSetting('RequiredAcks', '0'),
    enum: enumOf('kafka', ['RequireNone', 0, '0'], ['RequireOne', 1, '1'], ['RequireAll', -1, 'all']),
  },
  {
    key: 'async',
    property: 'Async',
    side: 'producer',
    type: 'boolean',
    default: false,
    about: 'Makes WriteMessages return nil at once. A failure then reaches Completion, or nobody.',
  },
];

const hasGroup = ({ settings }: Client) => settings.get('group.id')?.candidates?.some(Boolean) ?? true;

function openReader(ev: Evaluator, call: Call): Value {
  const { at, args, syntax } = call;
  const plan = planOf(kafkaGo, 'consumer', at, syntax[0]?.value.at);
  const reader = openClient(ev, plan, args[0], { name: 'Reader', args: [], from: PACKAGE });
  const topics = ['Topic', 'GroupTopics'].flatMap((name) => topicsIn(fieldIn(ev, objectsOf(args[0])[0], name, at)));
  for (const client of Client.allIn(reader)) {
    const made = { client, call: { ...call, isImplicit: true }, topics };
    if (hasGroup(client)) ev.emitEvent('subscribe', at, { ...made, spec: { role: 'subscribe' } });
    else
      ev.emitEvent('assign', at, { ...made, spec: { role: 'assign' }, start: { from: 'fixed' }, isOnePartition: true });
  }
  return reader;
}

/** A writer is its own config, and its fields count as they stand at each write. */
const writers = new WeakMap<Client, Obj>();

function refresh(client: Client): void {
  const writer = writers.get(client);
  if (writer) client.settings = new Settings(kafkaGo, writer, 'the writer');
}

function openWriter(ev: Evaluator, writer: Obj, { at }: Call): Obj {
  const plan = planOf(kafkaGo, 'producer', at, writer.at);
  for (const client of Client.allIn(openClient(ev, plan, writer))) {
    writers.set(client, Object.assign(writer, { native: client }));
    ev.deferred.push({ at, run: () => void refresh(client) });
  }
  return writer;
}

/** The old constructor takes 0 to mean all replicas. */
function openFromConfig(ev: Evaluator, call: Call): Value {
  const [config] = objectsOf(call.args[0]);
  const writer = allocate(ev, { name: 'Writer', args: [], from: PACKAGE }, undefined, config?.at ?? call.at);
  if (config) ev.copyFields(config, writer);
  if (!config?.home) writer.unseen ??= ev.quote(call.at);
  const acks = fieldIn(ev, writer, 'RequiredAcks', call.at);
  const isZero = acks ? primitiveOf(acks) === 0 || primitiveOf(acks) === 'RequireNone' : !writer.unseen;
  if (isZero) ev.cellOf(writer, 'RequiredAcks').define({ site: call, value: literal('RequireAll'), region: ev.region });
  return openWriter(ev, writer, call);
}

function write(ev: Evaluator, made: ClientCall): Value {
  const { client, call } = made;
  refresh(client);
  const [writer] = objectsOf(call.receiver);
  const valueOf = (key: string) => client.settings.get(key)?.value;
  const completion = fieldIn(ev, writer, 'Completion', call.at);
  return sendMessages(ev, made, {
    messages: oneOf(call.args.slice(1)),
    topic: fieldIn(ev, writer, 'Topic', call.at),
    isConfirmed: valueOf('async') !== true && valueOf('acks') !== '0',
    listener: completion && !isNull(completion) ? new Obj({ at: call.at }) : undefined,
  });
}

/** With a commit interval, a commit only joins the queue. */
const queued = (made: ClientCall): ClientCall =>
  made.client.settings.get('auto.commit.interval.ms')?.value === 0
    ? made
    : { ...made, spec: { ...made.spec, role: 'commit', isAsync: true } };

function intercept(ev: Evaluator, made: ClientCall): Value | undefined {
  const { client, call, spec } = made;
  if (spec.role === 'send') return write(ev, made);
  if (spec.role === 'seek' && hasGroup(client)) return nothing;
  // A cancelled context does not stop it: `select` picks at random between that and the queue of commits.
  if (spec.role === 'commit') return moveRecords(ev, queued(withoutContext(made)), 'commit');
  if (spec.role !== 'poll') return undefined;
  const record = pollOrFail(ev, made);
  if (call.name === 'ReadMessage' && hasGroup(client)) {
    const commit = queued({ ...made, call: { ...call, isImplicit: true } });
    const to = record.taint ?? 'position';
    ev.emitEvent('move', call.at, { ...commit, how: 'commit', to, plus: 1, isInRebalance: false, isByPoll: true });
  }
  return record;
}

const extension = (): Extension => ({
  ...packageOf(kafkaGo, { NewReader: openReader, NewWriter: openFromConfig }),
  construct: (object, call, ev) =>
    call.module === PACKAGE && call.name === 'Writer' ? openWriter(ev, object, call) : undefined,
});

export const kafkaGo: ClientProfile = {
  ...goClient,
  settings,
  intercept,
  extension,
  id: 'kafka-go',
  namespaces: [PACKAGE],
  deciding: ['group.id'],
  mechanics: (setting) => ({
    autoCommit: 'off',
    storesOnHandOver: false,
    storeThrows: false,
    isGroupless: !setting('group.id'),
  }),
  types: {
    ...noTypes,
    configs: { ReaderConfig: 'consumer' },
    clients: { Reader: { side: 'consumer', typeArgs: 0 }, Writer: { side: 'producer', typeArgs: 0 } },
    record: 'Message',
  },
  callSites: { ...goCallSites, names: ['NewWriter', 'Writer', 'NewReader'] },
  calls: {
    consumer: {
      ReadMessage: {
        role: 'poll',
        about: 'In a group it commits the message, and only then returns it. FetchMessage reads without committing.',
      },
      FetchMessage: {
        role: 'poll',
        about: 'Returns the next message, whether or not the last one was committed. It never commits.',
      },
      CommitMessages: {
        role: 'commit',
        about:
          'Commits, for each partition, the highest offset among the messages plus one. That passes every earlier message too.',
      },
      SetOffset: {
        role: 'seek',
        about: 'Changes which message is read next. In a group it fails, and changes nothing.',
      },
      Close: { role: 'close', about: 'Sends the commits that are still queued, and leaves the group.' },
    },
    producer: {
      WriteMessages: {
        role: 'send',
        confirms: 'task',
        about:
          'Waits for the acknowledgements that RequiredAcks asks for, which by default is none. With Async it returns nil at once.',
      },
      Close: { role: 'close', about: 'Writes what is still queued.' },
    },
  },
  distinctive: { consumer: ['FetchMessage', 'CommitMessages'], producer: ['WriteMessages'] },
  phrases: {
    commit: (reader, message) => checked(`${reader}.CommitMessages(${CONTEXT}, ${message})`),
    commitEach: (reader, messages) => `${reader}.CommitMessages(${CONTEXT}, ${messages}...)`,
    pollWithoutCommit: 'FetchMessage',
    seek: () => [],
    close: (reader) => `${reader}.Close()`,
    next: (offset) => `${offset} + 1`,
    deadLetters: kafkaGoDeadLetters,
    resume: 'kafka.FirstOffset',
  },
  checks: {
    partitioners: [
      {
        settings: ['Balancer'],
        ignoresKey: /^(?:RoundRobin|LeastBytes)$/,
        isDefault: true,
        hashing: (client = 'kafka') => `&${client}.Hash{}`,
      },
    ],
    confirmedBy: [
      { key: 'async', unless: true, instead: false, hidesFailureWithout: 'Completion' },
      { key: 'acks', unless: '0', instead: 'all' },
    ],
  },
};
