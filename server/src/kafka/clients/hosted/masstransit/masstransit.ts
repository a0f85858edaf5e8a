import { anyOf } from '../../../../engine/library/table';
import { objectsOf, textOf, type Closure } from '../../../../engine/values';
import { isBefore } from '../../../../frontends/java/build-files';
import { typeRef, type FunctionDecl, type TypeRef } from '../../../../ir/ir';
import type { Intent } from '../../../../report/intent';
import { contains } from '../../../../report/span';
import type {
  Framework,
  ProducerSign,
  Project,
  Reading,
  SetupCall,
  Site,
  Stage,
} from '../../../model/hosted/description';
import { constantOf, Layer, spelling, textsOf, type Writer } from '../../../model/hosted/layers';
import { confluentDotnet } from '../../confluent-dotnet';
import {
  afterRetries,
  asSetting,
  commitsByItself,
  consumerConfigOf,
  opens,
  placeOf,
  typesIn,
  withPolicy,
} from '../dotnet';
import { busCallsOf, consumerCallsOf, enclosing, isRetry, retriesOf, stagesOf } from './pipes';
import { closuresIn } from '../../../../engine/contents';

/** MassTransit's Kafka rider: a topic endpoint confirms each record when its pipe returns, and discards one that faults. */

const NEWEST_COVERED = 8;
const attaches = anyOf('(Configure)?(Consumers?|Sagas?) StateMachineSaga Handler Instance');

/** The type of the messages that a `Consume` takes, or of its batch. */
const messageOf = (fn: FunctionDecl | undefined): TypeRef | undefined => fn?.params[0]?.type?.args[0];

/** The functions that a call on the endpoint gives the endpoint's messages to. */
function consumersOf(project: Project, attached: SetupCall, message: TypeRef | undefined): Closure[] {
  const { name, call, at } = attached;
  const [[fn], [type]] = [closuresIn(call.args), typesIn(attached)];
  if (name === 'Handler' || name.includes('Saga')) return name === 'Handler' && fn ? [fn] : [];
  const made =
    name === 'Instance'
      ? call.args[0]
      : name === 'Consumer' && fn?.fns[0]?.params.length === 0
        ? project.resultOf(fn, at)
        : undefined;
  const named = made ?? type;
  const classes = named
    ? [named]
    : project.index
        .subtypes('IConsumer', undefined)
        .flatMap((decl) => (decl.kind === 'class' ? typeRef(decl.name) : []));
  const all = classes.flatMap((each) => project.methodsOf(each, 'Consume', at));
  const fitting = all.filter(({ fns: [each] }) =>
    [messageOf(each), messageOf(each)?.args[0]].some((taken) => taken?.name === message?.name),
  );
  return fitting.length > 0 || !named ? fitting : all;
}

/** Adds a statement on the endpoint to its callback, ahead of the one that attaches the consumer. */
function configuring({ index }: Project, endpoint: SetupCall, rest: string): Intent[] | undefined {
  const { call } = endpoint.inner.find(({ name }) => attaches.test(name)) ?? {};
  const callback = closuresIn(endpoint.call.args)[0]?.fns[0];
  if (!call?.receiverAt || !callback) return undefined;
  const line = `${index.source(call.receiverAt)}.${rest};`;
  const isWholeBody = contains(callback.at, call.at) && callback.at.end === call.at.end;
  return [
    isWholeBody
      ? { to: 'replace', at: call.at, text: `{ ${line} ${index.source(call.at)}; }` }
      : { to: 'insertBefore', at: call.at, lines: [line] },
  ];
}

function layersOf(project: Project, endpoint: SetupCall, retry: SetupCall | undefined): Layer[] {
  const second = project.argumentsOf(endpoint.call).get('groupId', 'consumerConfig', '1');
  const isConfig = objectsOf(second?.value).some(({ type }) => type && type.name.toLowerCase() !== 'string');
  const write: Writer = (name, spec, value, given) => {
    const prefix = opens(project.index, endpoint.at.file, 'Confluent.Kafka') ? '' : 'Confluent.Kafka.';
    return given ? undefined : configuring(project, endpoint, `${name} = ${prefix}${spelling(spec, value)}`);
  };
  const { entries } = project.membersOf({ value: endpoint.builder });
  return [
    second && isConfig ? consumerConfigOf(project, second) : Layer.of({ GroupId: second }),
    Layer.of({ UseMessageRetry: retry && { ...(asSetting(retry, retriesOf(retry)) ?? { value: retry.builder }) } }),
    new Layer(entries, { at: endpoint.at, write }).only(['AutoOffsetReset', 'IsolationLevel']),
  ];
}

function readingOf(project: Project, endpoint: SetupCall, attached?: SetupCall, handler?: Closure): Reading {
  const bus = enclosing(endpoint, /^AddMassTransit/);
  const type = handler?.self?.type;
  const registered =
    type && attached?.name.startsWith('Configure')
      ? consumerCallsOf(project, enclosing(endpoint, /^AddRider$/), type)
      : [];
  const calls = [...busCallsOf(bus), ...endpoint.inner, ...registered, ...(attached?.inner ?? [])];
  const version = project.version('MassTransit.Kafka') ?? project.version('MassTransit') ?? [NEWEST_COVERED, Infinity];
  const unseen = (what: string): Stage => ({ unseen: { at: endpoint.at, what } });
  const all = [
    ...(bus ? [] : [unseen('whether the bus has a retry')]),
    ...calls.flatMap((each) => stagesOf(project, each)),
  ];
  const usable = isBefore(version, 8, 0, 2)
    ? all.map((stage) =>
        'retries' in stage ? unseen(`whether MassTransit ${version.join('.')} retries on a topic endpoint`) : stage,
      )
    : all;
  const { stages, onFailure } = withPolicy(usable, endpoint.at);
  const isBatch = messageOf(handler?.fns[0])?.name === 'Batch';
  const offset = project.membersOf({ value: endpoint.builder }).get('Offset');
  const [major = NEWEST_COVERED] = version;
  const notCovered = [
    !handler && (attached?.name.includes('Saga') ? 'what a saga does with a record' : 'the consumer of this endpoint'),
    major > NEWEST_COVERED && `what MassTransit ${major} does with a record`,
  ].find((each) => typeof each === 'string');
  const retrying =
    stages.length === 0 && configuring(project, endpoint, 'UseMessageRetry(retry => retry.Intervals(100, 1000, 5000))');
  return {
    at: (handler && placeOf(project, handler)) ?? (attached ?? endpoint).at,
    topics: textsOf(project.argumentsOf(endpoint.call).get('topicName', '0')?.value),
    layers: layersOf(project, endpoint, calls.findLast(isRetry)),
    pipeline: [
      ...stages,
      { handlers: handler ? [handler] : [], args: [{ object: isBatch ? 'BatchContext' : 'ConsumeContext' }] },
    ],
    startsAt:
      offset?.value.kind === 'literal' && !confluentDotnet.offsets.resuming.includes(Number(offset.value.value))
        ? offset.keyAt
        : undefined,
    isPartial: !bus,
    behaviour: () => ({
      delivers: isBatch ? 'batch' : 'record',
      acknowledges: 'after',
      onFailure,
      notCovered,
      advice: {
        'failure-skips-record': {
          message: `When ${type?.name ?? 'the handler'} fails, the topic endpoint discards the record, with no retry and no error topic; add UseMessageRetry for every exception, and write a dead letter after the last attempt.`,
          remedies: retrying ? [{ title: 'Retry three times before the record is discarded', intents: retrying }] : [],
        },
        'retries-exhausted-skip': {
          message: `${afterRetries(onFailure)} the topic endpoint discards a record, since a rider has no error queue; retry without a limit, or produce it to a dead-letter topic on the last attempt.`,
        },
      },
    }),
  };
}

function read({ project, registration: endpoint }: Site): Reading[] {
  if (!endpoint) return [];
  const readings = endpoint.inner
    .filter(({ name }) => attaches.test(name))
    .flatMap((attached) => {
      const handlers = consumersOf(project, attached, endpoint.call.typeArgs.at(-1));
      return (handlers.length > 0 ? handlers : [undefined]).map((handler) =>
        readingOf(project, endpoint, attached, handler),
      );
    });
  return readings.length > 0 ? readings : [readingOf(project, endpoint)];
}

const topicProducer: ProducerSign = {
  types: ['ITopicProducer', 'ITopicProducerProvider'],
  sends: {
    Produce:
      'Sends a record. The task completes when the broker has it. Nothing else waits for that, and no outbox covers it.',
  },
  read({ project, call, sender, type }) {
    const provided = objectsOf(sender.inputs?.[0])[0]?.inputs?.[0];
    const types = (sender.type ?? type)?.args ?? [];
    const setup = project
      .setupCalls('AddProducer')
      .findLast((each) => each.call.typeArgs.at(-1)?.name === types.at(-1)?.name);
    const [args, config] = [
      project.argumentsOf(call),
      setup && project.argumentsOf(setup.call).get('producerConfig', '1'),
    ];
    const hasConfig = objectsOf(config?.value).length > 0;
    return {
      topic: textOf(provided)?.replace(/^topic:/, '') ?? constantOf(setup?.call.args[0]),
      layers: [
        hasConfig
          ? project.membersOf(config)
          : new Layer(undefined, setup ? { at: setup.at } : { hidden: 'its AddProducer' }),
      ],
      record:
        types.length === 2
          ? { key: args.get('key', '0'), value: args.get('value', '1') }
          : types.length === 1
            ? { value: args.get('0') }
            : {},
      confirms: () => 'byResult',
    };
  },
};

const busTypes = ['ConsumeContext', 'IPublishEndpoint', 'IBus', 'ISendEndpoint'];
const busSends = ['Publish', 'Send', 'PublishBatch', 'SendBatch'];

const hasOnlyMemoryBus = (project: Project): boolean => {
  const calls = project.setupCalls('AddMassTransit').flatMap(({ inner }) => inner);
  const durable = calls.filter(({ name }) => /^Using(?!InMemory)|Outbox$/.test(name));
  return durable.length === 0 && calls.some(({ name }) => name === 'UsingInMemory');
};

const context = {
  CancellationToken: 'service',
  Offset: 'position',
  Partition: 'partition',
  NotifyFaulted: { does: 'nothing' },
  NotifyConsumed: { does: 'nothing' },
} as const;

export const massTransit: Framework = {
  id: 'masstransit',
  name: 'MassTransit',
  client: confluentDotnet,
  namespaces: ['MassTransit'],
  settings: [
    {
      key: 'message.retries',
      property: 'UseMessageRetry',
      isOwn: true,
      side: 'consumer',
      type: 'number',
      default: 0,
      about:
        'Runs the consumer again in place. After the last retry, or at once without any, a topic endpoint discards the record.',
    },
  ],
  profile: {
    // Most of its users have no rider.
    isUsedIn: (index) => ['TopicEndpoint', 'ITopicProducer'].some((word) => index.filesWith(word).length > 0),
    deciding: ['message.retries'],
    mechanics: commitsByItself,
    onRethrow: 'leaves the failure to the endpoint’s retries',
    valueParameterOf: ([first]) => first,
  },
  handlers: [{ registration: 'TopicEndpoint' }],
  setup: {
    starts: ['AddMassTransit', 'AddRider', 'UsingKafka', 'TopicEndpoint'],
    givesReceiver: ['AddMassTransit', 'AddRider', 'UsingKafka', 'TopicEndpoint'],
    configures: anyOf(
      'Add(MassTransit|Rider|Consumer) Using\\w+ TopicEndpoint ConfigureConsumer (Consumer)?Message Use(Message)?Retry',
    ),
    recordsEscapes: true,
  },
  read,
  parameters: [
    { type: /^ConsumeContext$/, gives: { object: 'ConsumeContext' } },
    { type: /^IPipe$/, gives: 'next' },
  ],
  objects: {
    ConsumeContext: { ...context, Message: 'payload' },
    BatchContext: { ...context, Message: { each: { object: 'ConsumeContext' } } },
  },
  producers: [topicProducer],
  calls: [
    {
      types: busTypes,
      names: busSends,
      when: hasOnlyMemoryBus,
      does: { handsTo: 'the consumer on the in-memory bus' },
    },
    { types: busTypes, names: busSends, does: 'startsTask' },
  ],
};
