import { anyOf } from '../../../../engine/library/table';
import { literal, nothing, primitiveOf, type Closure } from '../../../../engine/values';
import { isBefore, type Version } from '../../../../frontends/java/build-files';
import type { Parameter } from '../../../../ir/ir';
import { lastName } from '../../../../ir/walk';
import type { Framework, Part, Project, Reading, SetupCall, Site, Stage } from '../../../model/hosted/description';
import { Layer, spelling, textsOf, type Writer } from '../../../model/hosted/layers';
import { aiokafka } from '../../python/aiokafka';
import { headOf } from '../places';
import { isForKafka, isOfConfluent, outputOf, owners, ownersOf, prefixOf, publisher } from './brokers';
import { decoratedBy, elementsOf, middlewaresOf, signalsOf } from './middlewares';
import { behaviourOf, settings, versionBy } from './policies';
import { closuresIn } from '../../../../engine/contents';

/** FastStream: each subscriber is a consumer of aiokafka or of Confluent's client, and the two commit alike. */

const messageTypes = anyOf('Kafka(Ackable)?Message StreamMessage');
const serviceTypes = anyOf('Logger ContextRepo KafkaBroker KafkaProducer');

/** A parameter is the payload, or one of its fields, unless something marks it as injected. */
function argumentsOf({ index }: Project, params: readonly Parameter[], message: Part): Part[] {
  let hasPayload = false;
  return params.map(({ type, fallback, annotations = [], at }): Part => {
    const marks = [
      ...(fallback?.kind === 'call' ? [{ name: lastName(fallback.callee), args: fallback.args }] : []),
      ...annotations,
    ];
    const mark = marks.find(({ name }) => name === 'Depends' || name === 'Context' || name === 'FromComponent');
    const asked = mark?.args[0]?.value;
    if (messageTypes.test(type?.name ?? '') || (asked?.kind === 'literal' && asked.value === 'message')) return message;
    if (asked?.kind === 'literal' && String(asked.value).startsWith('message.')) return 'part';
    if (type?.name === 'Consumer') return 'consumer';
    if (type?.name === 'FromDishka' && type.args[0]) return { service: type.args[0] };
    // After `Session = Annotated[AsyncSession, Depends(…)]`, the mark is behind a name.
    const isAlias = hasPayload && type && /^[A-Z]/.test(type.name) && !index.resolve(type, at.file);
    if (mark ?? (serviceTypes.test(type?.name ?? '') || isAlias)) return 'service';
    hasPayload = true;
    return 'payload';
  });
}

function layersOf(project: Project, subscriber: SetupCall, chain: readonly SetupCall[], version: Version): Layer[] {
  const keywords = project.argumentsOf(subscriber.call);
  const write: Writer = (name, spec, value, given) =>
    given
      ? keywords.traits.write?.(name, spec, value, given)
      : [{ to: 'addEntry', at: subscriber.call.at, name, value: spelling(spec, value), isKey: false }];
  const confluent = chain.find(isOfConfluent);
  const maker = subscriber.parent ?? chain.at(-1);
  const inherited = maker ? project.argumentsOf(maker.call) : new Layer(undefined, { hidden: 'its broker' });
  // `KafkaBroker(**connection)` has a policy among those only if some file can name one.
  const mayInherit = !isBefore(version, 0, 7) && project.index.filesWith('AckPolicy').length > 0;
  const config = confluent && project.argumentsOf(confluent.call).get('config');
  return [
    Layer.of({ group_id: confluent && { value: literal('faststream-consumer-group') } }),
    ...(mayInherit ? [inherited.only(['ack_policy']).readOnly] : []),
    new Layer(keywords.entries, { ...keywords.traits, at: subscriber.at, write }).only([
      ...['group_id', 'auto_offset_reset', 'isolation_level', 'max_poll_interval_ms', 'auto_commit_interval_ms'],
      ...settings.map(({ key }) => key),
    ]),
    // What Confluent's `config` states wins over the keywords.
    new Layer(project.membersOf(config).entries).only(['group.id', 'auto.offset.reset']),
  ];
}

function readingOf(project: Project, subscriber: SetupCall, handler: Closure | undefined): Reading {
  const keywords = project.argumentsOf(subscriber.call);
  const version = project.version('faststream') ?? versionBy(keywords);
  const chain = ownersOf(project, subscriber);
  const [fn] = handler?.fns ?? [];
  const decorator = fn?.annotations?.find(
    ({ at }) => at.file === subscriber.at.file && at.start <= subscriber.at.start && subscriber.at.end <= at.end,
  );
  const at = headOf(project, decorator?.at ?? fn?.at ?? subscriber.call.at);
  const isOfSeveral =
    primitiveOf(keywords.get('batch')?.value) === true && elementsOf(keywords.get('partitions')?.value).length !== 1;
  const rewinds = !isOfSeveral && !isBefore(version, 0, 5, 18);
  const config = chain
    .filter(isOfConfluent)
    .map(({ call }) => project.membersOf(project.argumentsOf(call).get('config')));
  const notCovered = [
    !handler && 'the code that takes this subscriber’s records',
    (isBefore(version, 0, 5) || !isBefore(version, 0, 8)) &&
      `what FastStream ${version.slice(0, 2).join('.')} does with a record`,
    config.some((each) => each.get('enable.auto.commit', 'enable.auto.offset.store')) &&
      'how its broker’s config changes the policy',
  ].find((each) => typeof each === 'string');
  const message: Part = { object: rewinds ? 'KafkaMessage' : 'UnrewoundMessage' };
  const around: Stage[] = [
    ...(chain.length === 0 ? [{ unseen: { at, what: 'the middlewares of its broker' } }] : []),
    ...[...chain, subscriber].flatMap((each) => middlewaresOf(project, each)),
  ];
  const publishers = project
    .setupCalls('publisher')
    .filter((each) => decoratedBy(project, each).some(({ fns }) => fns[0] === fn));
  const isManual = keywords.text('ack_policy') === 'MANUAL' || keywords.get('no_ack') !== undefined;
  const prefix = prefixOf(project, chain);
  const topics = [...keywords.entries].flatMap(([name, { value }]) => (/^\d+$/.test(name) ? textsOf(value) : []));
  const handling: Stage = { handlers: handler ? [handler] : [], args: argumentsOf(project, fn?.params ?? [], message) };
  return {
    at,
    topics: topics.map((topic) => prefix + topic),
    layers: layersOf(project, subscriber, chain, version),
    pipeline: [...(isManual ? [] : signalsOf(project, at, rewinds)), ...around, handling],
    output: publishers.map((each) => outputOf(project, each)),
    isPartial: chain.length === 0,
    behaviour: (setting) =>
      behaviourOf(
        { version, keywords, at: subscriber.at, name: fn?.name ?? 'the handler', rewinds, notCovered },
        setting,
      ),
  };
}

function read({ project, registration: subscriber }: Site): Reading[] {
  if (!subscriber || (subscriber.name === 'subscriber' && !subscriber.parent && !isForKafka(project, subscriber)))
    return [];
  const handlers =
    subscriber.name === 'KafkaRoute'
      ? closuresIn([subscriber.call.args[0] ?? nothing])
      : decoratedBy(project, subscriber);
  return (handlers.length > 0 ? handlers : [undefined]).map((handler) => readingOf(project, subscriber, handler));
}

const message = {
  ack: { does: 'acknowledge', about: 'Commits all that has been handed over. Under ACK_FIRST it does nothing.' },
  reject: { does: 'acknowledge', about: 'Passes the record, as ack() does. Kafka has no way to turn one down.' },
  nack: {
    does: 'redeliver',
    about: 'Seeks back to this record, so that it is read again. Under ACK_FIRST it does nothing.',
  },
  body: 'payload',
  decode: 'payload',
  raw_message: 'record',
  consumer: 'consumer',
} as const;

/** The code that makes these calls has to be reached too. */
const changes = ['include_router', 'include_routers', 'add_middleware'];

const signals = anyOf('(Ack|Nack|Reject|Skip)Message');

export const fastStream: Framework = {
  id: 'faststream',
  name: 'FastStream',
  client: aiokafka,
  namespaces: ['faststream.kafka', 'faststream.confluent'],
  settings,
  profile: {
    deciding: ['ack_policy', ...aiokafka.deciding],
    failures: [{ type: signals, catches: [] }],
    onRethrow: 'leaves the record to the subscriber’s policy',
    phrases: {
      ...aiokafka.phrases,
      deadLetters: undefined,
      acknowledge(params) {
        const name = params.find(({ type }) => messageTypes.test(type?.name ?? ''))?.name;
        return name && `await ${name}.ack()`;
      },
    },
  },
  handlers: [{ registration: 'subscriber' }, { registration: 'KafkaRoute' }],
  setup: {
    starts: [...owners, 'KafkaRoute', 'ExceptionMiddleware', 'subscriber', 'publisher', ...changes],
    givesReceiver: changes,
    records: anyOf('subscriber publisher include_routers? (add|insert)_middleware add_handler'),
    decorators: ['subscriber', 'publisher', 'add_handler'],
  },
  read,
  parameters: [
    { type: messageTypes, gives: { object: 'KafkaMessage' } },
    { type: serviceTypes, gives: 'service' },
  ],
  objects: {
    KafkaMessage: message,
    UnrewoundMessage: {
      ...message,
      nack: {
        does: 'nothing',
        about: 'In a batch it seeks back in the first record’s partition alone. Before 0.5.18 it does nothing.',
      },
    },
  },
  producers: [publisher],
  calls: [
    { types: ['BaseMiddleware'], names: ['consume_scope'], does: 'callsFirst' },
    { types: ['BaseMiddleware'], names: ['after_processed', 'on_receive'], does: 'nothing' },
  ],
};
