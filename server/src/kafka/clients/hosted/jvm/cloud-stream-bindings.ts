import { textOf } from '../../../../engine/values';
import { isBefore, type Version } from '../../../../frontends/java/build-files';
import type { Span } from '../../../../report/span';
import type { Output, Project } from '../../../model/hosted/description';
import type { Layer } from '../../../model/hosted/layers';
import type { Side } from '../../profile';
import { typedKeys } from '../../spring-kafka/boot-settings';
import {
  bootVersion,
  byFramework,
  clientKeys,
  firstVersion,
  givenAt,
  givenIn,
  groupForOneRun,
  relaxedOnly,
  textAt,
} from './settings';

/** What the keys under `spring.cloud.stream` say of one binding. */

export const STREAM = 'spring.cloud.stream';

const kafkaBinder = /stream-(?:binder-)?kafka/;
const otherBinders = /stream-(?:binder-)?(?:rabbit|kinesis|pulsar|rocketmq|solace)|(?:pubsub|azure|solace)-\S*stream/;

/** From each release train of Spring Cloud on, its Spring Boot and its Spring Cloud Stream. */
const releases: readonly Record<'train' | 'boot' | 'stream', Version>[] = [
  { train: [0], boot: [0], stream: [2, 1] },
  { train: [0], boot: [2, 2], stream: [3, 0] },
  { train: [2020], boot: [2, 4], stream: [3, 1] },
  { train: [2021], boot: [2, 6], stream: [3, 2] },
  { train: [2022], boot: [3, 0], stream: [4, 0] },
  { train: [2023], boot: [3, 2], stream: [4, 1] },
  { train: [2024], boot: [3, 4], stream: [4, 2] },
  { train: [2025], boot: [3, 5], stream: [4, 3, 0] },
  { train: [2025, 0, 1], boot: [3, 5, 8], stream: [4, 3, 1] },
  { train: [2025, 1], boot: [4, 0], stream: [5, 0, 0] },
  { train: [2025, 1, 2], boot: [4, 1], stream: [5, 0, 2] },
];

export function streamVersion(project: Project): Version | undefined {
  const train = firstVersion(project, 'spring-cloud-dependencies', 'spring-cloud.version', 'springCloudVersion');
  const [by, known] = train ? (['train', train] as const) : (['boot', bootVersion(project)] as const);
  return (
    firstVersion(project, 'spring-cloud-stream-binder-kafka', 'spring-cloud-starter-stream-kafka') ??
    (known && releases.findLast((release) => !isBefore(known, ...release[by]))?.stream)
  );
}

const same = (...names: string[]) => Object.fromEntries(names.map((name) => [name, name]));

const coreKeys = {
  consumer: same('maxAttempts', 'batchMode'),
  producer: {},
};
const kafkaKeys = {
  consumer: {
    ...same('ackMode', 'autoCommitOffset', 'enableDlq', 'resetOffsets', 'commonErrorHandlerBeanName'),
    startOffset: 'auto.offset.reset',
  },
  producer: same('sync'),
};

export class Binding {
  /** The binder's name and type, where the settings choose one. */
  private readonly binder?: string;
  private readonly type?: string;

  constructor(
    private readonly project: Project,
    readonly name: string,
  ) {
    this.binder = textAt(
      project,
      `${STREAM}.bindings.${name}.binder`,
      `${STREAM}.default.binder`,
      `${STREAM}.defaultBinder`,
    );
    this.type = this.binder && (textAt(project, `${STREAM}.binders.${this.binder}.type`) ?? this.binder);
  }

  /** Undefined where the application has several binders and does not show which this one uses. */
  get isKafka(): boolean | undefined {
    const { project, type } = this;
    if (type !== undefined) return type === 'kafka';
    const [hasKafka, hasOthers] = [project.dependsOn(kafkaBinder), project.dependsOn(otherBinders)];
    if (hasKafka) return hasOthers ? undefined : true;
    return (
      !hasOthers &&
      ['kafka.binder', 'kafka.bindings'].some((part) => project.under(`${STREAM}.${part}`).entries.size > 0)
    );
  }

  get isConfigured(): boolean {
    return this.project.under(`${STREAM}.bindings.${this.name}`).entries.size > 0;
  }

  get hasGroup(): boolean {
    const { project, name } = this;
    const isHidden = project.under(STREAM).traits.hidden !== undefined;
    return isHidden || givenAt(project, `${STREAM}.bindings.${name}.group`, `${STREAM}.default.group`) !== undefined;
  }

  get topics(): string[] {
    const given = givenAt(this.project, `${STREAM}.bindings.${this.name}.destination`);
    if (!given) return this.project.under(STREAM).traits.hidden === undefined ? [this.name] : [];
    return textOf(given.value)?.split(/\s*,\s*/) ?? [];
  }

  /** A binder that the settings declare has an environment of its own, over the application's. */
  private under(prefix: string): Layer[] {
    const { project, binder } = this;
    const nested = binder === undefined ? [] : [project.under(`${STREAM}.binders.${binder}.environment.${prefix}`)];
    return [project.under(prefix), ...nested.filter(({ entries }) => entries.size > 0)];
  }

  private layersOf(side: Side, ofBinder: Readonly<Record<string, string>>): Layer[] {
    const keys = clientKeys(side).filter((key) => key !== 'group.id' && key !== 'transactional.id');
    const typed = Object.fromEntries(
      keys.flatMap((key) => (typedKeys[side][key] ? [[typedKeys[side][key], key]] : [])),
    );
    const part = (prefix: string, names: Readonly<Record<string, string>> = same(...keys)) =>
      this.under(prefix).map((layer) => relaxedOnly(layer, names));
    return [
      part('spring.kafka.properties'),
      part(`spring.kafka.${side}`, typed),
      part(`spring.kafka.${side}.properties`),
      part(`${STREAM}.kafka.binder`, ofBinder),
      part(`${STREAM}.kafka.binder.configuration`),
      part(`${STREAM}.kafka.binder.${side}-properties`),
      part(`${STREAM}.kafka.default.${side}.configuration`),
      part(`${STREAM}.kafka.bindings.${this.name}.${side}.configuration`),
      part(`${STREAM}.kafka.default.${side}`, kafkaKeys[side]),
      part(`${STREAM}.kafka.bindings.${this.name}.${side}`, kafkaKeys[side]),
      part(`${STREAM}.default.${side}`, coreKeys[side]),
      part(`${STREAM}.bindings.${this.name}.${side}`, coreKeys[side]),
    ].flat();
  }

  consumerLayers(at: Span): Layer[] {
    const { project, name } = this;
    const own = [`${STREAM}.default`, `${STREAM}.bindings.${name}`].map((prefix) =>
      relaxedOnly(project.under(prefix), { group: 'group.id', errorHandlerDefinition: 'errorHandlerDefinition' }),
    );
    const isBootRead = !isBefore(streamVersion(project), 4, 3, 1);
    return [
      groupForOneRun(at),
      ...(isBootRead ? [relaxedOnly(project.under('spring.kafka.listener'), { 'ack-mode': 'ackMode' }).readOnly] : []),
      ...this.layersOf('consumer', {}),
      ...own,
    ];
  }

  private producerLayers(): Layer[] {
    const version = streamVersion(this.project);
    return [
      ...(version && !isBefore(version, 5, 0, 2) ? [byFramework('acks', 'all')] : []),
      ...this.layersOf('producer', { requiredAcks: 'acks', 'transaction.transactionIdPrefix': 'transactional.id' }),
    ];
  }

  /** With a transaction id prefix, one producer sends for all the binder's bindings. */
  get transaction(): Output | undefined {
    const layers = this.producerLayers();
    if (!givenIn(layers, 'transactional.id')) return undefined;
    const own = this.under(`${STREAM}.kafka.binder.transaction.producer.configuration`);
    return {
      producer: `the binder ${this.binder ?? 'kafka'}`,
      layers: [
        ...layers,
        ...own.map((layer) => layer.only(clientKeys('producer').filter((key) => key !== 'transactional.id'))),
      ],
      confirms: () => 'atOnce',
    };
  }

  get output(): Output {
    const topic = this.topics[0];
    return {
      producer: `the binding ${this.name}`,
      layers: this.producerLayers(),
      confirms: (setting) => (setting('sync') === true ? 'atOnce' : 'never'),
      ...this.transaction,
      topic,
      advice: {
        'output-not-confirmed': {
          message: `The binder does not wait for what goes to ${this.name}, so the offset moves before the broker has it and a crash loses it; set sync on that binding’s producer.`,
          remedies: [
            { title: `Wait for each send to ${this.name}, which lowers throughput`, settings: { sync: true } },
          ],
        },
      },
    };
  }
}
