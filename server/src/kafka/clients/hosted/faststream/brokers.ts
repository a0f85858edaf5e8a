import { literal, objectsOf, primitiveOf } from '../../../../engine/values';
import { isBefore } from '../../../../frontends/java/build-files';
import { spanKey } from '../../../../report/span';
import { distinctBy } from '../../../../support/groups';
import type { Output, ProducerSign, Project, SetupCall } from '../../../model/hosted/description';
import { Layer } from '../../../model/hosted/layers';
import { elementsOf } from './middlewares';

/** The brokers and routers that subscribers and publishers belong to. */

export const owners = ['KafkaBroker', 'KafkaRouter'];

export const isOfConfluent = ({ call }: SetupCall): boolean => call.module?.includes('confluent') === true;

/** Whether the object on which a subscriber is made is Kafka's, where the code that builds it was not reached. */
export function isForKafka(project: Project, { call }: SetupCall): boolean {
  const type = objectsOf(call.receiver)[0]?.type?.name ?? '';
  if (/^(?:Kafka|Rabbit|Nats|Redis|MQTT)/.test(type)) return type.startsWith('Kafka');
  const others = ['rabbit', 'nats', 'redis'].flatMap((name) => project.index.filesWith(`faststream.${name}`));
  return project.argumentsOf(call).get('group_id') !== undefined || others.length === 0;
}

function includersOf(project: Project, router: SetupCall): SetupCall[] {
  const lists = ({ call }: SetupCall) =>
    call.args.flatMap(elementsOf).some((each) => project.callsGiving(each).includes(router));
  const including = project.setupCalls('include_router', 'include_routers').filter(lists);
  return [...including.flatMap(({ parent }) => parent ?? []), ...project.setupCalls(...owners).filter(lists)];
}

/** The broker, then the routers down to the one on which a call is made. With no way to a broker in view, the only one. */
export function ownersOf(project: Project, setup: SetupCall): SetupCall[] {
  const [own] = setup.name === 'KafkaRoute' ? includersOf(project, setup) : [setup.parent];
  const chain = own ? [own] : [];
  for (const each of chain)
    chain.push(
      ...includersOf(project, each)
        .filter((outer) => !chain.includes(outer))
        .slice(0, 1),
    );
  // FastAPI's router has a broker of its own.
  const isWhole = chain.some(({ name, call }) => name === 'KafkaBroker' || call.module?.includes('fastapi'));
  const brokers = distinctBy(project.setupCalls(...(own ? ['KafkaBroker'] : owners)), ({ at }) => spanKey(at));
  // Of several that add nothing to their subscribers, any will do.
  const areAlike = brokers.every(
    (each) => !project.argumentsOf(each.call).get('middlewares', 'ack_policy', 'prefix', 'config'),
  );
  return [...(!isWhole && (brokers.length === 1 || areAlike) ? brokers.slice(0, 1) : []), ...chain.reverse()];
}

export const prefixOf = (project: Project, chain: readonly SetupCall[]): string =>
  chain
    .map(({ call }) => (call.module?.includes('fastapi') ? '' : (project.argumentsOf(call).text('prefix') ?? '')))
    .join('');

/** A send by a broker, or by the publisher that `publisher(…)` gives. `own` are the keywords of the send itself. */
export function outputOf(project: Project, origin: SetupCall | undefined, own = new Layer()): Output {
  const isPublisher = origin?.name === 'publisher';
  const chain = isPublisher ? ownersOf(project, origin) : origin ? [origin] : [];
  const [broker] = chain;
  const usual = isPublisher ? project.argumentsOf(origin.call).text('topic', '0') : undefined;
  const isUnconfirmed = primitiveOf(own.get('no_confirm')?.value) === true;
  const onlyBuffers = !(broker && isOfConfluent(broker)) && isBefore(project.version('faststream') ?? [1], 0, 5, 23);
  const flag = own.get('no_confirm')?.at;
  const cure = flag ? 'leave no_confirm out' : 'move to FastStream 0.5.23 or later';
  return {
    producer: broker && `${broker.at.file} ${broker.at.start}`,
    topic: own.text('topic', '1') ?? (usual && prefixOf(project, chain) + usual),
    layers: broker
      ? [
          Layer.of({ acks: isOfConfluent(broker) ? { value: literal('all') } : undefined }),
          project.argumentsOf(broker.call).only(['acks', 'enable_idempotence', 'transactional_id', 'linger_ms']),
        ]
      : [new Layer(undefined, { hidden: 'its broker' })],
    record: { key: own.get('key'), value: own.get('message', '0') },
    confirms: () => (onlyBuffers ? 'never' : isUnconfirmed ? 'byResultOfResult' : 'byResult'),
    advice: {
      'output-not-confirmed':
        onlyBuffers || isUnconfirmed
          ? {
              message: `This only buffers the output, so the offset moves before the broker has it and a crash loses it; ${cure}.`,
              remedies: flag
                ? [{ title: 'Wait for the delivery', intents: [{ to: 'replace', at: flag, text: 'False' }] }]
                : [],
            }
          : undefined,
    },
  };
}

const about = 'Sends a record and, once awaited, waits until the broker has it, unless no_confirm is set.';

export const publisher: ProducerSign = {
  types: ['KafkaBroker', 'KafkaPublisher', 'DefaultPublisher', 'BatchPublisher'],
  madeBy: [...owners, 'publisher'],
  sends: { publish: about, publish_batch: about },
  read({ project, call, origin }) {
    if (origin?.name === 'publisher' && !origin.parent && !isForKafka(project, origin)) return undefined;
    const own = project.argumentsOf(call);
    // The arguments of a batch are all records.
    const named = new Layer(new Map([...own.entries].filter(([name]) => name !== '1')));
    const [only, other] = project.setupCalls('KafkaBroker');
    return outputOf(project, origin ?? (other ? undefined : only), call.name === 'publish' ? own : named);
  },
};
