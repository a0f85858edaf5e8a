import { anyOf } from '../../../../engine/library/table';
import type { Closure } from '../../../../engine/values';
import type { Parameter } from '../../../../ir/ir';
import { nodesIn } from '../../../../ir/walk';
import type { Remedy } from '../../../model/hosted/behaviour';
import type { Framework, Project, Reading, SetupCall, Site, Stage } from '../../../model/hosted/description';
import { textsOf } from '../../../model/hosted/layers';
import { confluentDotnet } from '../../confluent-dotnet';
import { afterRetries, commitsByItself, placeOf, typesIn, unseenStage, withPolicy } from '../dotnet';
import { headOf } from '../places';
import { handlersOf, middlewaresOf, stagesOf, startsBatch } from './middlewares';
import { messageProducer } from './producers';
import { chainedBefore, foreignCallOf, layersOf, MANUAL, manualCallOf, settings, UNSTORED } from './settings';

/** KafkaFlow: workers run each record through the middlewares, and complete it afterwards, whether or not those threw. */

const covered = { oldest: 2, newest: 4 };

/** One handler of one consumer, or its last middleware if it has none. */
interface Route {
  readonly consumer: SetupCall;
  /** The call that adds it. */
  readonly added?: SetupCall;
  readonly handler?: Closure;
}

function routesOf(project: Project, consumer: SetupCall): Route[] {
  const middlewares = middlewaresOf(consumer);
  const [only] = middlewares.filter(({ name }) => name.startsWith('AddSingleType')).flatMap(typesIn);
  const typed = middlewares.filter(({ name }) => name === 'AddTypedHandlers');
  const routes = typed.flatMap((added) =>
    handlersOf(project, added, only).map((handler) => ({ consumer, added, handler })),
  );
  if (typed.length > 0) return routes.length > 0 ? routes : [{ consumer }];
  const own = middlewares.flatMap((added) =>
    stagesOf(project, added).flatMap((stage) =>
      'middleware' in stage ? { consumer, added, handler: stage.middleware } : [],
    ),
  );
  return [own.at(-1) ?? { consumer }];
}

function remediesOf(project: Project, { consumer, added, handler }: Route, stages: readonly Stage[]): Remedy[] {
  const retry = 'RetryForever(retry => retry.HandleAnyException().WithTimeBetweenTriesPlan(TimeSpan.FromSeconds(1)))';
  const retrying = added && project.version('KafkaFlow.Retry') && chainedBefore(project, added, retry);
  const anchor = consumer.inner.find(({ name }) => name === 'AddMiddlewares');
  // A record that takes another way out would never be completed.
  const isOnlyWay =
    stages.length === 0 &&
    routesOf(project, consumer).length === 1 &&
    !middlewaresOf(consumer).some(({ name }) => startsBatch.test(name)) &&
    (project.version('KafkaFlow')?.[0] ?? covered.newest) > covered.oldest &&
    !nodesIn(handler?.fns[0]?.body?.()).some(({ kind }) => kind === 'return' || kind === 'try');
  const manual = anchor && isOnlyWay && chainedBefore(project, anchor, 'WithManualMessageCompletion()');
  return [
    ...(retrying && stages.length === 0
      ? [
          {
            title: 'Retry until it succeeds, which holds up the worker',
            intents: [...retrying, { to: 'import', at: added.at, name: '*', from: 'KafkaFlow.Retry' } as const],
          },
        ]
      : []),
    ...(manual
      ? [
          {
            title: 'Complete only after success, so that a failure holds back commits until a restart',
            intents: manual,
            acknowledges: true,
          },
        ]
      : []),
  ];
}

function readingOf(project: Project, route: Route): Reading {
  const { consumer, added, handler } = route;
  const middlewares = middlewaresOf(consumer);
  const before = middlewares.slice(0, added ? middlewares.indexOf(added) : 0);
  // A batch is run later, outside the middlewares that come before it.
  const batching = before.findLastIndex(({ name }) => startsBatch.test(name));
  const foreign = foreignCallOf(consumer);
  const around = [
    ...(foreign ? [unseenStage(foreign)] : []),
    ...before.slice(batching + 1).flatMap((each) => stagesOf(project, each)),
  ];
  const manual = manualCallOf(consumer);
  const skipAt = (added ?? consumer).at;
  // Under manual completion no failure completes a record, so retries change nothing.
  const { stages, onFailure } = manual
    ? { stages: around.filter((stage) => 'middleware' in stage), onFailure: { does: 'skip', at: skipAt } as const }
    : withPolicy(around, skipAt);
  const [major = covered.newest] = project.version('KafkaFlow') ?? [];
  const notCovered = [
    !handler && 'the handlers of this consumer',
    manual?.isConditional && `whether ${manual.name} is called`,
    (major < covered.oldest || major > covered.newest) && `what KafkaFlow ${major} does with a record`,
  ].find((each) => typeof each === 'string');
  const subject = handler?.self?.type?.name ?? 'a handler';
  return {
    at: (handler && placeOf(project, handler)) ?? consumer.at,
    topics: consumer.inner.flatMap(({ name, call }) =>
      /^(?:Topic|ManualAssign)/.test(name) ? call.args.flatMap(textsOf) : [],
    ),
    layers: layersOf(project, consumer, middlewares),
    pipeline: [...stages, { handlers: handler ? [handler] : [] }],
    behaviour: () => ({
      delivers: batching < 0 ? 'record' : 'batch',
      acknowledges: manual ? 'never' : 'after',
      unacknowledged: 'holdsBack',
      onFailure,
      notCovered,
      advice: {
        'failure-skips-record': manual
          ? undefined
          : {
              message: `When a failure leaves ${subject}${stages.length > 0 ? ' and its middlewares' : ''}, KafkaFlow logs it and completes the ${batching < 0 ? 'record' : 'whole batch'}, which is then lost; put a retry for every exception first, or complete records by hand after success.`,
              remedies: remediesOf(project, route, stages),
            },
        'retries-exhausted-skip': {
          message: `${afterRetries(onFailure)} KafkaFlow logs a record and completes it; retry for ever, or write a dead letter inside an outer retry.`,
        },
      },
    }),
  };
}

/** `AddConsumer` is a common name, and only KafkaFlow's takes these calls. */
const consumersIn = (project: Project): SetupCall[] =>
  project
    .setupCalls('AddConsumer')
    .filter(
      ({ parent, inner }) => parent?.name === 'AddCluster' || inner.some(({ name }) => name === 'AddMiddlewares'),
    );

function read({ project, registration, handler, at }: Site): Reading[] {
  const consumers = consumersIn(project).filter((each) => each === (registration ?? each));
  const routes = consumers.flatMap((consumer) => routesOf(project, consumer));
  if (registration) return routes.map((route) => readingOf(project, route));
  const isKafkaFlows = handler?.params[0]?.type?.name === 'IMessageContext' && handler.owner?.kind === 'class';
  if (!isKafkaFlows || routes.some((route) => route.handler?.fns.includes(handler))) return [];
  const behaviour = {
    delivers: 'record',
    acknowledges: 'after',
    onFailure: { does: 'skip' },
    notCovered: 'the consumer that runs it',
  } as const;
  return [{ at: headOf(project, at), topics: [], layers: [], isPartial: true, behaviour: () => behaviour }];
}

const contextIn = (params: readonly Parameter[]) => params.find(({ type }) => type?.name === 'IMessageContext')?.name;

const completion = {
  does: 'acknowledge',
  about: 'Marks this record as done. Commits go no further than the first record of the partition that is not.',
} as const;

export const kafkaFlow: Framework = {
  id: 'kafkaflow',
  name: 'KafkaFlow',
  client: confluentDotnet,
  namespaces: ['KafkaFlow'],
  settings,
  profile: {
    deciding: [MANUAL, UNSTORED],
    mechanics: (setting) => ({ ...commitsByItself(setting), isGroupless: setting(UNSTORED) === true }),
    onRethrow: 'leaves the failure to the retry middleware',
    checks: {
      phrases: confluentDotnet.checks.phrases && {
        ...confluentDotnet.checks.phrases,
        waitableSend: (producer, args) =>
          `${producer}.ProduceAsync(${args.filter((arg) => !arg.includes('=>')).join(', ')})`,
      },
    },
    phrases: {
      ...confluentDotnet.phrases,
      deadLetters: undefined,
      override: undefined,
      acknowledge: (params) => contextIn(params) && `${contextIn(params)}.ConsumerContext.Complete();`,
    },
  },
  handlers: [{ registration: 'AddConsumer' }, { implements: 'IMessageHandler', method: 'Handle' }],
  setup: {
    starts: ['AddKafka', 'AddKafkaFlowHostedService', 'AddCluster', 'AddConsumer'],
    givesReceiver: ['AddKafka', 'AddKafkaFlowHostedService', 'AddCluster', 'AddConsumer'],
    configures: anyOf(
      'AddKafka(FlowHostedService)? Add(Cluster|Consumer|Producer|Middlewares|TypedHandlers) Retry(Simple|Forever)',
    ),
    recordsEscapes: true,
  },
  read,
  parameters: [
    { type: /^IMessageContext$/, gives: { object: 'IMessageContext' } },
    { type: /^MiddlewareDelegate$/, gives: 'next' },
  ],
  objects: {
    IMessageContext: {
      Message: 'record',
      ConsumerContext: { object: 'IConsumerContext', isAbout: true },
      DependencyResolver: 'service',
      GetMessagesBatch: { each: { object: 'IMessageContext' } },
    },
    IConsumerContext: {
      Complete: completion,
      StoreOffset: completion,
      AutoMessageCompletion: { flag: 'automatic' },
      ShouldStoreOffset: { flag: 'counts' },
      Pause: { does: 'nothing', about: 'Stops fetching. It does not keep this record from being completed.' },
      Offset: 'position',
      Partition: 'partition',
      WorkerStopped: 'service',
      ConsumerDependencyResolver: 'service',
      WorkerDependencyResolver: 'service',
    },
  },
  producers: [messageProducer],
};
