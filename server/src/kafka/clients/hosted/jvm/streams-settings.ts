import { literal, objectsOf, type Value } from '../../../../engine/values';
import { annotationOf } from '../../../../models/jvm/annotations';
import type { Project, SetupCall } from '../../../model/hosted/description';
import { Layer, type Given, type Writer } from '../../../model/hosted/layers';
import type { Side } from '../../profile';
import { STREAM } from './cloud-stream-bindings';
import { typesWith } from './declarations';
import { clientKeys, relaxedOnly } from './settings';
import { builderOf } from './topology';

/** Where a Kafka Streams application gets its settings: from the code, from Spring or from Quarkus. */

export const GUARANTEE = 'processing.guarantee';
export const DEAD_LETTERS = 'errors.dead.letter.queue.topic.name';
export const handlerKey = (kind: 'deserialization' | 'processing' | 'production'): string =>
  `${kind}.exception.handler`;

/** Streams sets these itself. */
const imposedKeys = ['group.id', 'enable.auto.commit', 'transactional.id'];

/** The spellings of each setting, from low to high. A constant of `StreamsConfig` ends in `_CLASS_CONFIG`. */
function spellingsFor(side: Side): (readonly [name: string, key: string])[] {
  const prefixes = side === 'consumer' ? ['', 'consumer.', 'main.consumer.'] : ['', 'producer.'];
  const ofClient = clientKeys(side)
    .filter((key) => !imposedKeys.includes(key))
    .flatMap((key) => prefixes.map((prefix) => [prefix + key, key] as const));
  if (side === 'producer') return ofClient;
  const handlers = (['deserialization', 'processing', 'production'] as const)
    .map(handlerKey)
    .flatMap((key) =>
      [`default.${key}.class`, `default.${key}`, `${key}.class`, key].map((name) => [name, key] as const),
    );
  return [
    ...ofClient,
    ...handlers,
    ['application.id', 'group.id'],
    [GUARANTEE, GUARANTEE],
    [DEAD_LETTERS, DEAD_LETTERS],
  ];
}

/** `LogAndContinueExceptionHandler.class` stands for its name. */
const named = (given: Given): Given =>
  given.value.kind === 'type' ? { ...given, value: literal(given.value.type.name, given.at) } : given;

/** One side's settings among those of Streams, each under the spelling that counts. */
export function sideOf({ entries, traits }: Layer, side: Side): Layer {
  const chosen = new Map<string, string>();
  for (const [name, key] of spellingsFor(side))
    if (entries.has(name) || !chosen.has(key)) chosen.set(key, entries.has(name) || key === 'group.id' ? name : key);
  const layer = new Layer(new Map([...entries].map(([name, given]) => [name, named(given)])), traits);
  return layer.only(Object.fromEntries([...chosen].map(([key, name]) => [name, key])));
}

const hiddenBy = (hidden: string): Layer[] => [new Layer(undefined, { hidden })];

function inCode(project: Project, given: Value | undefined): Layer[] {
  // `new StreamsConfig(props)`, and `configuration.asProperties()`
  const [wrapper] = project.callsGiving(given).map(builderOf);
  if (wrapper) return inCode(project, wrapper.call.args[0]);
  const [map, other] = objectsOf(given);
  if (!given || !map) return hiddenBy('its settings');
  const { entries, traits } = project.membersOf({ value: given, at: map.at });
  const { at } = map;
  const write: Writer = (name, _, value, written) =>
    at && !other && !written
      ? [{ to: 'addEntry', at, name, value: JSON.stringify(String(value)), isKey: true }]
      : undefined;
  return [new Layer(entries, { ...traits, write })];
}

/** The same place, whose one setting is the application's id. */
function idUnder(project: Project, prefix: string, name: string): Layer {
  const layer = relaxedOnly(project.under(prefix), { [name]: 'application.id' });
  return Layer.of({ 'application.id': layer.get(...Object.keys(layer.traits.names ?? {})) });
}

const byBoot = (project: Project): Layer[] => [
  idUnder(project, 'spring.application', 'name'),
  project.under('spring.kafka.properties'),
  idUnder(project, 'spring.kafka.streams', 'application-id'),
  project.under('spring.kafka.streams.properties'),
];

export function byBinder(project: Project, name: string, bindings: readonly string[]): Layer[] {
  const root = `${STREAM}.kafka.streams`;
  const withHandler = (prefix: string) => {
    const layer = relaxedOnly(project.under(prefix), { deserializationExceptionHandler: 'handler' });
    return Layer.of({ [handlerKey('deserialization')]: layer.get(...Object.keys(layer.traits.names ?? {})) });
  };
  const holders = [
    `${root}.binder`,
    `${root}.binder.functions.${name}`,
    ...bindings.map((each) => `${root}.bindings.${each}.consumer`),
  ];
  return [
    ...byBoot(project),
    ...holders.flatMap((prefix) => [
      withHandler(prefix),
      idUnder(project, prefix, 'applicationId'),
      project.under(`${prefix}.configuration`),
    ]),
  ];
}

/** The settings of each application that runs a builder's topology. */
export function applicationsOf(project: Project, builder: SetupCall): Layer[][] {
  const buildersOf = ({ call }: SetupCall) => project.callsGiving(call.args[0]).map(builderOf);
  const instances = project.setupCalls('KafkaStreams');
  const own = instances.filter((instance) => buildersOf(instance).includes(builder));
  if (own.length > 0) return own.map(({ call }) => inCode(project, call.args[1]));

  const configurations = project.setupCalls('KafkaStreamsConfiguration');
  if (configurations.length > 1) return [hiddenBy('the configuration that its builder is given')];
  if (configurations[0]) return [inCode(project, configurations[0].call.args[0])];
  const isEnabled = typesWith(project.index, '@EnableKafkaStreams').some((decl) =>
    annotationOf(decl, 'EnableKafkaStreams'),
  );
  if (isEnabled) return [byBoot(project)];
  const [untraced, rival] = instances.filter((instance) => buildersOf(instance).length === 0);
  if (untraced && !rival) return [inCode(project, untraced.call.args[1])];
  if (project.dependsOn(/quarkus-kafka-streams/))
    return [
      [
        idUnder(project, 'quarkus.application', 'name'),
        project.under('kafka-streams'),
        idUnder(project, 'quarkus.kafka-streams', 'application-id'),
        project.under('quarkus.kafka-streams').readOnly,
      ],
    ];
  return [hiddenBy('the code that starts this topology')];
}
