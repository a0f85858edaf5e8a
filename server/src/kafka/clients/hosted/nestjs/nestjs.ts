import { anyOf } from '../../../../engine/library/table';
import { typeRef } from '../../../../ir/ir';
import type { Framework, Output, Reading, Site, Stage } from '../../../model/hosted/description';
import { Layer, textsOf } from '../../../model/hosted/layers';
import { kafkajs } from '../../kafkajs';
import { mayUseKafka } from '../../markers';
import { kafkaClient } from './clients';
import { argumentsOf, filtersOf, interceptorsOf } from './enhancers';
import { isKafkaTransport, layersOf, microservicesOf, type Microservice } from './microservices';
import { takesRequests } from './requests';

/** NestJS microservices: one KafkaJS `eachMessage`, which calls the controller methods that have a pattern. */

const PACKAGE = '@nestjs/microservices';
const covered = { oldest: 7, newest: 12 };
/** From this version on, an event's failure reaches KafkaJS, and an observable is waited for. */
const WAITS_FROM = 9;
const RETRIABLE = 'KafkaRetriableException';

const reply: Output = {
  layers: [new Layer(undefined, { hidden: 'the options of its microservice' })],
  record: {},
  confirms: () => 'never',
  advice: {
    'output-not-confirmed': {
      message:
        'NestJS moves the offset without waiting for this request’s reply, and after a failure too, so a crash leaves the caller with no answer; have the caller try again, and declare this at-most-once.',
    },
  },
};

function readingOf({ project, handler, annotation, at }: Site, topics: string[], service?: Microservice): Reading[] {
  if (!handler?.owner || !annotation) return [];
  const handlers = project
    .methodsOf(typeRef(handler.owner.name), handler.name, at)
    .filter(({ fns }) => fns[0] === handler);
  const [major = covered.newest - 1] = project.version(PACKAGE) ?? [];
  const waits = major >= WAITS_FROM;
  const isRequest = takesRequests(project.index, handler, annotation, topics);
  const passesFailure = waits && !isRequest;
  const options = service?.options ?? new Layer();
  const stages: Stage[] = [
    ...(isRequest ? [{ recovers: { at, types: [typeRef(RETRIABLE)], redelivers: true } }] : []),
    ...(passesFailure ? filtersOf(project, handler, service) : []),
    ...interceptorsOf(project, handler, service),
  ];
  const notCovered = [
    !service && 'the microservice that runs it',
    service?.hasStrategy && 'what its custom transport strategy does',
    (major < covered.oldest || major > covered.newest) && `what NestJS ${major} does with a record`,
    isRequest === undefined && 'whether its records are requests or events',
  ].find((each) => typeof each === 'string');
  const message = isRequest
    ? `When ${handler.name} fails, NestJS sends the error as the reply and passes the request; throw a ${RETRIABLE} to have it delivered again.`
    : `When ${handler.name} fails, NestJS ${major} only logs that and passes the record, which is then lost; move to NestJS ${WAITS_FROM} or later, or catch the failure and write a dead letter.`;
  return [
    {
      topics,
      layers: layersOf(project, options),
      pipeline: [...stages, { handlers, args: argumentsOf(project, handler.params, waits ? 'payload' : 'record') }],
      output: isRequest ? reply : undefined,
      isPartial: !service,
      behaviour: () => ({
        delivers: 'record',
        acknowledges: 'after',
        onlyStores: true,
        streams: isRequest || major >= 12 ? 'mayBeEmpty' : waits ? undefined : 'dropped',
        onFailure: { does: passesFailure ? 'stop' : 'skip' },
        notCovered,
        advice: passesFailure ? {} : { 'failure-skips-record': { message } },
      }),
    },
  ];
}

function read(site: Site): Reading[] {
  const { project, handler, annotation, at } = site;
  if (!handler || !annotation) return [];
  const given = project.attributesOf(annotation, handler);
  const transport = isKafkaTransport(given.get('1')?.value);
  if (transport === false) return [];
  const topics = textsOf(given.get('0')?.value);
  const namesKafka = (file: string) => project.index.modules.passes(file, mayUseKafka);
  const all = microservicesOf(project, at.file);
  const services = all.filter(({ isKafka, setup }) => isKafka ?? (namesKafka(at.file) || namesKafka(setup.at.file)));
  if (all.length === 0 && (transport ?? namesKafka(at.file))) return readingOf(site, topics);
  return services.flatMap((service) => readingOf(site, topics, service));
}

/** A filter that is written for HTTP takes the Kafka context for a response, and so throws. */
const notAResponse = { does: 'fail' } as const;

export const nestjs: Framework = {
  id: 'nestjs',
  name: 'NestJS',
  client: kafkajs,
  namespaces: [PACKAGE],
  settings: [
    {
      key: 'group.id',
      about:
        'Names the group under which offsets are committed. A microservice adds postfixId to it, which is -server by default.',
    },
  ],
  profile: {
    failures: [{ type: anyOf(RETRIABLE), catches: [] }],
    phrases: {
      ...kafkajs.phrases,
      deadLetters: undefined,
      acknowledge(params) {
        const context = params.find(({ type }) => type?.name === 'KafkaContext')?.name;
        const offset = `String(Number(${context}.getMessage().offset) + 1)`;
        const position = `{ topic: ${context}.getTopic(), partition: ${context}.getPartition(), offset: ${offset} }`;
        return context && `await ${context}.getConsumer().commitOffsets([${position}]);`;
      },
    },
  },
  handlers: [{ annotation: 'EventPattern' }, { annotation: 'MessagePattern' }],
  setup: {
    starts: ['createMicroservice', 'connectMicroservice', 'useGlobalFilters', 'useGlobalInterceptors'],
    records: /^useGlobal(?:Filters|Interceptors)$/,
  },
  read,
  parameters: [{ type: /^KafkaContext$/, gives: { object: 'KafkaContext' } }],
  objects: {
    KafkaContext: {
      getMessage: 'record',
      getTopic: 'about',
      getPartition: 'partition',
      getConsumer: 'consumer',
      getProducer: 'producer',
      getHeartbeat: { object: 'heartbeat', isAbout: true },
      status: notAResponse,
      code: notAResponse,
    },
    heartbeat: {
      '()': {
        does: 'heartbeat',
        about: 'Tells the group that the consumer is alive. None is sent while a handler runs.',
      },
    },
    ArgumentsHost: {
      getType: { constant: 'rpc' },
      getHandler: 'service',
      getClass: 'service',
      switchToRpc: { object: 'arguments', isAbout: true },
      switchToHttp: { object: 'arguments', isAbout: true },
    },
    arguments: {
      getData: 'payload',
      getRequest: 'payload',
      getContext: { object: 'KafkaContext' },
      getResponse: { object: 'KafkaContext' },
    },
  },
  producers: [kafkaClient],
  calls: [
    { types: ['BaseRpcExceptionFilter', 'BaseExceptionFilter'], names: ['catch'], does: 'givesFailedStream' },
    { types: ['ClientProxy', 'ClientRMQ', 'ClientNats', 'ClientRedis'], names: ['emit', 'send'], does: 'startsStream' },
  ],
};
