import { planOf, Client, type ClientOrigin } from '../../model/client';
import { openClient } from '../../model/open-client';
import { JavaHost } from '../../../models/jvm/host';
import type { Beans } from '../../../models/jvm/spring/beans';
import type { Environment } from '../../../models/jvm/spring/environment';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call } from '../../../engine/extension';
import type { TypeRef } from '../../../ir/ir';
import { newList } from '../../../engine/library/collections';
import { isNull, objectsOf, optionsOf, ready, type Obj, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import { capitalised } from '../../../support/casing';
import { getOrInsert } from '../../../support/memo';
import { deserializersIn } from '../kafka-clients/extension';
import type { ClientProfile, Side } from '../profile';
import { bootConfig, inheritHome, sectionAt } from './boot-settings';
import { noteUnboundKeys } from './unbound-keys';

/** What was given to one of Spring's objects through a setter. */
export function given(object: Obj | undefined, ...names: string[]): Value | undefined {
  const values = names.flatMap((name) => object?.fields.get(name)?.read() ?? []);
  return values.find((value) => !optionsOf(value).every(isNull));
}

const factoryTypes: Record<Side, string[]> = {
  consumer: ['ConsumerFactory', 'DefaultKafkaConsumerFactory'],
  producer: ['ProducerFactory', 'DefaultKafkaProducerFactory'],
};

export interface Config {
  readonly entries: Obj;
  /** The expression or the section that gives it. */
  readonly at?: Span;
  readonly deserializers?: ClientOrigin['deserializers'];
}

/** Spring's Kafka objects in one application: the user's own, and those that Boot adds where there are none. */
export class Wiring {
  readonly beans: Beans;
  /** How each of Spring's objects was constructed. */
  readonly creations = new WeakMap<Obj, Call>();
  private readonly producers = new Map<Obj | undefined, Obj>();
  private hasNotedKeys = false;

  constructor(
    readonly ev: Evaluator,
    readonly profile: ClientProfile,
  ) {
    this.beans = JavaHost.of(ev).beans(ev);
  }

  get environment(): Environment {
    const environment = JavaHost.of(this.ev).environment(this.ev);
    if (!this.hasNotedKeys) {
      this.hasNotedKeys = true;
      this.ev.earlier(this.ev.frame.file, () => void noteUnboundKeys(this.ev, environment));
    }
    return environment;
  }

  creationOf(value: Value | undefined): Call | undefined {
    return objectsOf(value).flatMap((object) => this.creations.get(ready(object)) ?? [])[0];
  }

  /** The nearest bean of one of these types. */
  bean(types: readonly string[], fits: (type: TypeRef) => boolean = () => true): Value | undefined {
    const { file } = this.ev.frame;
    const methods = this.beans.methodsFor(file, ...types).filter(({ returns }) => returns && fits(returns));
    const [definition] = [...methods, ...this.beans.componentsFor(file, ...types)];
    return definition && this.beans.valueOf(definition);
  }

  /** The factory that a value means: itself if the code builds it, else the application's. Undefined is Boot's. */
  factoryOf(side: Side, value: Value | undefined, fits?: (type: TypeRef) => boolean): Obj | undefined {
    const built = (each: Value | undefined) => objectsOf(each).find((object) => this.creationOf(object));
    const isInjected = objectsOf(value).every(({ inputs }) => !inputs);
    return built(value) ?? (isInjected ? objectsOf(this.bean(factoryTypes[side], fits))[0] : objectsOf(value)[0]);
  }

  /** A copy of a factory's settings, to which its user may add. */
  configOf(side: Side, factory: Obj | undefined, at: Span): Config {
    const { ev, environment } = this;
    const creation = this.creationOf(factory);
    const sources = factory ? objectsOf(creation?.args[0]).map(ready) : [bootConfig(ev, environment, side, at, true)];
    const [source] = sources;
    const entries = Object.assign(newList(ev, at, { isKeyed: true }, `${side} settings`), {
      at: source?.at,
      boundTo: source?.boundTo,
    });
    if (source) ev.copyFields(source, entries);
    if (source) inheritHome(source, entries);
    const [customizer] = factory
      ? []
      : this.beans.methodsFor(at.file, `DefaultKafka${capitalised(side)}FactoryCustomizer`);
    entries.unseen ??= customizer?.name;
    if (!source?.home || sources.length > 1)
      entries.unseen ??= source?.unseen ?? `the code that builds the ${side} factory`;
    const built = deserializersIn(creation);
    const deserializerOf = (field: 'key' | 'value') => {
      const setters = [`${field}Deserializer`, `${field}DeserializerSupplier`];
      const [set] = setters.flatMap((name) => factory?.fields.get(name)?.reaching().definitions ?? []);
      return set ? { value: set.value, at: set.valueAt } : built?.[field];
    };
    return {
      entries,
      at: factory ? creation?.syntax[0]?.value.at : sectionAt(ev, environment, side),
      deserializers: { key: deserializerOf('key'), value: deserializerOf('value') },
    };
  }

  /** The one producer that all the templates on a factory share. */
  producerOf(factory: Obj | undefined, at: Span): Obj {
    const { ev, profile } = this;
    const open = () => {
      const config = this.configOf('producer', factory, at);
      const prefix = factory?.fields.get('transactionIdPrefix')?.reaching().definitions[0];
      if (prefix) ev.writeMember(config.entries, 'transactional.id', prefix.value, prefix);
      return openClient(ev, planOf(profile, 'producer', this.creationOf(factory)?.at ?? at, config.at), config.entries);
    };
    return getOrInsert(this.producers, factory, () => ev.earlier(at.file, open));
  }

  /** The producer of the application's own factory, or of Boot's. */
  sharedProducer(at: Span): Client | undefined {
    return Client.allIn(this.producerOf(this.factoryOf('producer', undefined), at))[0];
  }

  /** The producer in whose transactions a Kafka transaction manager runs its work. */
  producerBehind(manager: Value | undefined, at: Span): Client | undefined {
    const creation = this.creationOf(manager);
    if (creation?.name.startsWith('Chained'))
      return creation.args.map((arg) => this.producerBehind(arg, at)).find(Boolean);
    const managerType = creation?.name ?? objectsOf(manager)[0]?.type?.name;
    if (!managerType?.includes('Kafka')) return undefined;
    return Client.allIn(this.producerOf(this.factoryOf('producer', creation?.args[0]), at))[0];
  }
}
