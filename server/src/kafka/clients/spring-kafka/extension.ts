import { topicsIn } from '../../model/consumer-calls';
import { annotationOf } from '../../../models/jvm/annotations';
import { JavaHost } from '../../../models/jvm/host';
import { functionIn, propertyOf } from '../../../models/jvm/jdk/objects';
import { annotationsOn } from '../../../models/jvm/spring/composed-annotations';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call, Extension } from '../../../engine/extension';
import type { Annotation, FunctionDecl } from '../../../ir/ir';
import { lastName } from '../../../ir/walk';
import { anyOf } from '../../../engine/library/table';
import { literal, nothing, Obj, objectsOf, textOf, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import { openJavaClient } from '../kafka-clients/extension';
import { kafkaClientsIn } from '../kafka-clients/profile';
import { springKafkaVersion } from '../kafka-clients/versions';
import type { ClientProfile } from '../profile';
import { isListening, listenerOf } from './annotated-listeners';
import { bootConfig, bootStreamsConfig, PREFIX } from './boot-settings';
import { containerOf } from './container';
import { defaultPolicy, doubtIfUnseen, NOT_RETRYABLE, policyOf } from './error-handling';
import { argumentFor } from './listener-arguments';
import { Listeners } from './listeners';
import { given, Wiring } from './wiring';

const templates = anyOf('(Replying|AggregatingReplying|Routing)?KafkaTemplate KafkaOperations');
const containers = anyOf('(Kafka|Concurrent)MessageListenerContainer');
const configurable = anyOf(
  'DefaultKafka(Consumer|Producer)Factory ConcurrentKafkaListenerContainerFactory ContainerProperties (Chained)?KafkaTransactionManager ' +
    '\\w*ErrorHandler DefaultAfterRollbackProcessor DeadLetterPublishingRecoverer \\w*BackOff\\w* (Kafka|Concurrent)MessageListenerContainer',
);
const factoryCalls = anyOf('create(Consumer|Producer) getConfigurationProperties');

const mayBeFromSpring = (from: string | undefined) => from === undefined || from.startsWith('org.springframework.');

const isOutsideFactory = ({ type, decl }: Obj) =>
  /(?:Consumer|Producer)Factory$/.test(type?.name ?? '') && mayBeFromSpring(type?.from) && !decl;

/** Micronaut has an annotation of the same name. */
function listenersOn(fn: FunctionDecl, ev: Evaluator): Annotation[] {
  const imported = ev.index.modules.module(fn.at.file)?.imports?.find(({ local }) => local === 'KafkaListener');
  const holder = annotationOf(fn, 'KafkaHandler') ? fn.owner : fn;
  return mayBeFromSpring(imported?.from) ? annotationsOn(ev.index, holder).filter(isListening) : [];
}

/** Spring for Apache Kafka's objects, and the listeners that it calls. */
export class SpringKafka implements Extension {
  private state?: { readonly wiring: Wiring; readonly listeners: Listeners };
  /** The parts of `KafkaProperties`, each with its prefix. */
  private readonly sections = new WeakMap<Obj, string>();

  constructor(private readonly profileIn: (ev: Evaluator) => ClientProfile) {}

  constant(path: string, _: Evaluator, at: Span): Value | undefined {
    if (path === 'FixedBackOff.UNLIMITED_ATTEMPTS') return literal(Number.MAX_SAFE_INTEGER, at);
    return path.startsWith('AckMode.') ? literal(path.slice('AckMode.'.length), at) : undefined;
  }

  construct(object: Obj, call: Call, ev: Evaluator): Value | undefined {
    const { name, args, at, module } = call;
    if (!mayBeFromSpring(module) || !(templates.test(name) || configurable.test(name))) return undefined;
    const { wiring } = this.stateIn(ev);
    if (templates.test(name))
      return Object.assign(object, { native: wiring.producerOf(wiring.factoryOf('producer', args[0]), at).native });
    // A container and its properties are one object here, as a factory and its properties are.
    const [properties] = containers.test(name) ? objectsOf(args[1]) : [];
    if (properties && args[0]) ev.writeMember(properties, 'consumerFactory', args[0], { site: at });
    if (!properties) wiring.creations.set(object, call);
    return properties ?? object;
  }

  recognise(object: Obj, ev: Evaluator): void {
    const { type, at } = object;
    if (!type || !at || object.home || object.native || !mayBeFromSpring(type.from)) return;
    if (type.name === 'KafkaProperties' && !ev.declarationOf(type)) this.sections.set(object, PREFIX);
    if (!templates.test(type.name)) return;
    const { wiring } = this.stateIn(ev);
    object.native = objectsOf(wiring.bean(['KafkaTemplate']))[0]?.native ?? wiring.sharedProducer(at);
  }

  enter(fn: FunctionDecl, self: Obj | undefined, ev: Evaluator): boolean {
    const annotations = listenersOn(fn, ev);
    const { application } = ev.index;
    const fns = annotationOf(fn, 'KafkaHandler')
      ? (fn.owner?.methods.filter((each) => annotationOf(each, 'KafkaHandler')) ?? [])
      : [fn];
    const isRunElsewhere = fn !== fns[0] || (application.isOfTests === true && !application.owns(fn.at.file));
    for (const annotation of isRunElsewhere ? [] : annotations) {
      const { wiring, listeners } = this.stateIn(ev);
      const flow = ev.capture(() => void listeners.run(listenerOf(wiring, annotation, fns, fn, self)));
      if (annotations.length === 1) ev.steps.push(...flow);
      else ev.start(annotation.at, fn.name, 'detached', () => (ev.steps.push(...flow), nothing));
    }
    return annotations.length > 0;
  }

  call(call: Call, ev: Evaluator): Value | undefined {
    const { name, args, at } = call;
    const [object] = objectsOf(call.receiver);
    if (!object) return undefined;
    const listening = this.state?.listeners.current;
    const isForAcknowledgment = call.syntax.some(({ value }) => lastName(value) === 'ACKNOWLEDGMENT');
    if (listening && name === 'get' && isForAcknowledgment) return new Obj({ at, native: listening });
    const prefix = this.sections.get(object);
    if (prefix) return this.readProperties(ev, prefix, call);
    if (factoryCalls.test(name) && isOutsideFactory(object)) return this.useFactory(ev, object, call);
    if (name === 'configure' && object.type?.name.endsWith('ContainerFactoryConfigurer')) {
      for (const factory of objectsOf(args[0])) {
        ev.writeMember(factory, 'configurer', object, { site: at });
        ev.writeMember(factory, 'consumerFactory', args[1] ?? nothing, { site: at });
      }
      return nothing;
    }
    if (this.state?.wiring.creations.has(object)) return this.configure(ev, object, call);
    const isFromBoot = name === 'createContainer' && object.type?.name.endsWith('KafkaListenerContainerFactory');
    return isFromBoot && !object.decl ? this.bootContainer(ev, call) : undefined;
  }

  /** A container from Boot's own factory has what the configurer would give it. */
  private bootContainer(ev: Evaluator, call: Call): Obj {
    const { at } = call;
    const container = new Obj({ at, home: ev.region });
    this.stateIn(ev).wiring.creations.set(container, call);
    for (const part of ['configurer', 'consumerFactory'])
      ev.writeMember(container, part, new Obj({ at }), { site: at });
    return container;
  }

  /** A call on one of Spring's objects that the code builds. */
  private configure(ev: Evaluator, object: Obj, call: Call): Value {
    const { name, args, at } = call;
    if (name === 'getContainerProperties' || name === 'createContainer') return object;
    if (/^set(?:up)?MessageListener$/.test(name)) this.listenLater(ev, object, call);
    if (/^(?:addNotRetryableExceptions?|defaultFalse)$/.test(name))
      ev.writeMember(object, NOT_RETRYABLE, literal(true), { site: at });
    const [value] = args;
    const customizer = name === 'setContainerCustomizer' ? functionIn(ev, value, 'configure') : undefined;
    if (customizer) ev.callBack(customizer, [object], at);
    const [config] = name === 'updateConfigs' ? objectsOf(this.stateIn(ev).wiring.creationOf(object)?.args[0]) : [];
    if (config) for (const more of objectsOf(value)) ev.copyFields(more, config);
    if (name.startsWith('set') && value)
      ev.writeMember(object, propertyOf(name), value, {
        site: at,
        at,
        keyAt: call.receiverAt,
        valueAt: call.syntax[0]?.value.at,
      });
    return nothing;
  }

  private readProperties(ev: Evaluator, prefix: string, { name, at }: Call): Value {
    const { environment } = this.stateIn(ev).wiring;
    const [, built] = /^build(\w*)Properties$/.exec(name) ?? [];
    const side = (['consumer', 'producer'] as const).find(
      (each) => built?.toLowerCase() === each || (built === '' && prefix.endsWith(each)),
    );
    if (side) return bootConfig(ev, environment, side, at);
    if (built === 'Streams' || (built === '' && prefix.endsWith('streams')))
      return bootStreamsConfig(ev, environment, at);
    const path = `${prefix}.${propertyOf(name)}`;
    const value = environment.valueOf(path);
    if (value) return value;
    const section = new Obj({ at, unseen: `the setting ${path}` });
    this.sections.set(section, path);
    return section;
  }

  /** A client that the code takes from a factory is the plain one, with the plain defaults. */
  private useFactory(ev: Evaluator, factory: Obj, call: Call): Value {
    const { wiring } = this.stateIn(ev);
    const side = factory.type?.name.includes('Consumer') ? 'consumer' : 'producer';
    const { entries, at, deserializers } = wiring.configOf(side, wiring.factoryOf(side, factory), call.at);
    if (call.name.startsWith('get')) return entries;
    const [group] = side === 'consumer' && call.args.length > 1 ? call.args : [];
    if (group && (group.kind !== 'literal' || textOf(group)))
      ev.writeMember(entries, 'group.id', group, { site: call.at });
    if (call.args.length > 3) entries.unseen ??= ev.quote(call.at);
    return openJavaClient(ev, kafkaClientsIn(ev), side, call, entries, { configAt: at, deserializers });
  }

  /** The container is whole only once the code that builds it has run. */
  private listenLater(ev: Evaluator, properties: Obj, { args, at }: Call): void {
    const closure = functionIn(ev, args[0], 'onMessage');
    const fn = closure?.fns[0];
    if (!closure || !fn || ev.isFirstPass) return;
    const { wiring, listeners } = this.stateIn(ev);
    // A lambda's parameters have no types, and come in a fixed order.
    const params = fn.params.map((param, index) => ({
      ...param,
      type: param.type ?? (index === 1 ? { name: 'Acknowledgment', args: [] } : undefined),
    }));
    const run = () => {
      const container = containerOf(wiring, properties, !given(properties, 'consumerFactory'), at);
      const group = given(properties, 'groupId');
      if (group) ev.writeMember(container.config.entries, 'group.id', group, { site: at });
      const isUnsure = fn.params.length > 1 && !fn.params[1]?.type;
      listeners.run({
        at,
        name: fn.name || 'the listener',
        fns: [{ ...fn, params }],
        isBatch: false,
        fillsGaps: container.hasAsyncAcks,
        container: { ...container, isHidden: container.isHidden || (isUnsure && !container.ackMode) },
        topics: topicsIn(wiring.creationOf(properties)?.args[0]),
        policy: container.errorHandler
          ? policyOf(wiring, container.errorHandler, at)
          : defaultPolicy(springKafkaVersion(JavaHost.of(ev).versions())),
        run: (polled, consumer) => {
          doubtIfUnseen(wiring, { ...container, isFromLibrary: false }, at);
          const passed = params.map((param) => argumentFor(param, polled, consumer));
          ev.callBack(closure, passed, at);
        },
      });
    };
    ev.deferred.push({ at, run });
  }

  private stateIn(ev: Evaluator): NonNullable<SpringKafka['state']> {
    if (this.state) return this.state;
    const wiring = new Wiring(ev, this.profileIn(ev));
    return (this.state = { wiring, listeners: new Listeners(wiring) });
  }
}
