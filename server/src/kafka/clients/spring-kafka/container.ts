import { isSettingsFile } from '../../../frontends/java/settings-files';
import type { Client } from '../../model/client';
import { annotationOf } from '../../../models/jvm/annotations';
import { functionIn } from '../../../models/jvm/jdk/objects';
import { originOf } from '../../../models/jvm/spring/binding';
import { functionsUsing } from '../../../index/callers';
import type { Definition } from '../../../engine/cells';
import { unwrittenCall } from '../../../engine/extension';
import type { Intent } from '../../../report/intent';
import type { FunctionDecl, TypeRef } from '../../../ir/ir';
import { nodesIn } from '../../../ir/walk';
import { Obj, objectsOf, primitiveOf, textOf, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import { addingKey, PREFIX } from './boot-settings';
import { given, type Config, type Wiring } from './wiring';
import { converted } from '../../../engine/library/value-calls';

export const ACK_MODE = 'ack-mode';
const LISTENER = `${PREFIX}.listener`;

const errorHandlerTypes =
  'CommonErrorHandler DefaultErrorHandler CommonContainerStoppingErrorHandler CommonLoggingErrorHandler CommonDelegatingErrorHandler CommonMixedErrorHandler ErrorHandler SeekToCurrentErrorHandler'.split(
    ' ',
  );

/** What a listener's container does, from its factory and from the settings files. */
export interface Container {
  /** Equal for listeners that one edit to the ack mode would change. */
  readonly identity: object;
  readonly config: Config;
  readonly ackMode?: Pick<Definition, 'site' | 'value' | 'at' | 'keyAt' | 'valueAt'>;
  /** Its factory is out of sight. */
  readonly isHidden: boolean;
  /** A library outside the workspace gives its factory, and with that its error handler. */
  readonly isFromLibrary: boolean;
  /** Its own factory does not read the ack mode that the settings files give. */
  readonly ignoresAckMode: boolean;
  readonly isBatch: boolean;
  readonly hasAsyncAcks: boolean;
  readonly errorHandler?: Value;
  readonly replyTemplate?: Value;
  readonly transactions?: Client;
  makingManual(): Intent[] | undefined;
}

const isOn = (value: Value | undefined) => value !== undefined && primitiveOf(converted(value)) === true;

/** Boot asks for types such as `ConsumerFactory<Object, Object>`. A raw type or a wildcard will do, and `<String, String>` will not. */
const suitsBoot = ({ args }: TypeRef): boolean =>
  args.slice(0, 2).every(({ name }) => /^(?:Object|[A-Z?])?$/.test(name));

/** What Boot's configurer is given: the only bean of these types that suits it, or the primary one of several. */
function uniqueBean({ beans, ev }: Wiring, types: readonly string[]): Value | undefined {
  const { file } = ev.frame;
  const methods = beans
    .methodsFor(file, ...types)
    .filter(({ returns }) => returns && (!types.includes(returns.name) || suitsBoot(returns)));
  const all = [...methods, ...beans.componentsFor(file, ...types)];
  const [definition, rival] = all.length > 1 ? all.filter((each) => annotationOf(each, 'Primary')) : all;
  return definition && !rival ? beans.valueOf(definition) : undefined;
}

/** The error handler that a `ContainerCustomizer` bean gives each container of Boot's own factory. */
function handlerByCustomizer(wiring: Wiring, at: Span): Value | undefined {
  const { ev } = wiring;
  const customizer = functionIn(ev, uniqueBean(wiring, ['ContainerCustomizer']), 'configure');
  if (!customizer) return undefined;
  const container = new Obj({ at, home: ev.region });
  wiring.creations.set(container, unwrittenCall('ConcurrentMessageListenerContainer', at));
  ev.callBack(customizer, [container], at);
  return given(container, 'commonErrorHandler');
}

function bootTransactions(wiring: Wiring, at: Span): Client | undefined {
  const types = ['KafkaTransactionManager', 'ChainedKafkaTransactionManager', 'KafkaAwareTransactionManager'];
  const manager = uniqueBean(wiring, types);
  if (manager) return wiring.producerBehind(manager, at);
  // Any manager of the user's own keeps Boot from making one, even if the container is not given it.
  if (wiring.beans.methodsFor(wiring.ev.frame.file, ...types).length > 0) return undefined;
  if (wiring.environment.find(`${PREFIX}.producer.transaction-id-prefix`).length === 0) return undefined;
  return wiring.sharedProducer(at);
}

function makingManual(wiring: Wiring, factory: Obj | undefined, ackMode: Container['ackMode']): Intent[] | undefined {
  const { ev, environment } = wiring;
  const isInCode = ackMode?.valueAt && !isSettingsFile(ackMode.valueAt.file);
  const written = ackMode?.valueAt && ev.index.source(ackMode.valueAt);
  if (ackMode?.valueAt && written && (!isInCode || written.includes('AckMode.')))
    return [{ to: 'replace', at: ackMode.valueAt, text: isInCode ? written.replace(/\w+$/, 'MANUAL') : 'manual' }];
  if (!factory || given(factory, 'configurer'))
    return addingKey(environment.baseFile, `${LISTENER}.${ACK_MODE}`, 'manual');
  // The setter's key is the factory as the code names it.
  const { at, keyAt } = factory.fields.get('consumerFactory')?.reaching().definitions[0] ?? {};
  if (!at || !keyAt || ackMode) return undefined;
  const line = `${ev.index.source(keyAt)}.getContainerProperties().setAckMode(ContainerProperties.AckMode.MANUAL);`;
  return [{ to: 'insertAfter', at, lines: [line] }];
}

/** Code that sets the ack mode of containers which it does not build, as a customizer does, may be setting this one's. */
function isAckModeSetElsewhere({ ev: { index } }: Wiring): boolean {
  const builders = ['ConcurrentKafkaListenerContainerFactory', 'ContainerProperties'];
  const builds = (fn: FunctionDecl) =>
    nodesIn(fn.body?.()).some((node) => node.kind === 'new' && builders.includes(node.type?.name ?? ''));
  // Kotlin writes the setter as `containerProperties.ackMode = …`.
  return [...index.filesWith('setAckMode'), ...index.filesWith('.ackMode =')].some(
    (file) =>
      functionsUsing(index, file, ['setAckMode', 'ackMode']).length > 0 &&
      !functionsUsing(index, file, builders).some(builds),
  );
}

/** With no `factory` it is Boot's, unless it `isHidden`. */
export function containerOf(wiring: Wiring, factory: Obj | undefined, isHidden: boolean, at: Span): Container {
  const { environment } = wiring;
  const isByBoot = !isHidden && (!factory || given(factory, 'configurer') !== undefined);
  const setting = (name: string) => (isByBoot ? environment.valueOf(`${LISTENER}.${name}`) : undefined);
  const [property] = environment.find(`${LISTENER}.${ACK_MODE}`);
  const [inFile, inCode] = [setting(ACK_MODE), factory?.fields.get('ackMode')?.reaching().definitions[0]];
  const ackMode = inCode
    ? { ...inCode, keyAt: undefined }
    : property && inFile && { ...originOf(property), value: inFile };

  const consumers = given(factory, 'consumerFactory');
  const consumerFactory = wiring.factoryOf('consumer', consumers, factory ? undefined : suitsBoot);
  const config = wiring.configOf('consumer', consumerFactory, at);
  if (isHidden || (factory && !consumers)) config.entries.unseen ??= 'its container factory';
  const manager = given(factory, 'kafkaAwareTransactionManager', 'transactionManager');
  const transactions = manager
    ? wiring.producerBehind(manager, at)
    : isByBoot
      ? bootTransactions(wiring, at)
      : undefined;
  const own = given(factory, 'commonErrorHandler', 'errorHandler', 'batchErrorHandler', 'recoveryCallback');
  const afterRollback = () =>
    given(factory, 'afterRollbackProcessor') ??
    (isByBoot ? uniqueBean(wiring, ['AfterRollbackProcessor', 'DefaultAfterRollbackProcessor']) : undefined);
  const isAckModeUnseen = () =>
    ackMode
      ? objectsOf(ackMode.value).length > 0
      : (isByBoot && environment.hidden !== undefined) || isAckModeSetElsewhere(wiring);
  return {
    identity: factory ?? wiring,
    config,
    ackMode,
    transactions,
    isHidden: isHidden || isAckModeUnseen(),
    isFromLibrary: isHidden,
    ignoresAckMode: !isByBoot && property !== undefined,
    isBatch: isOn(given(factory, 'batchListener')) || textOf(setting('type'))?.toLowerCase() === 'batch',
    hasAsyncAcks: isOn(given(factory, 'asyncAcks') ?? setting('async-acks')),
    errorHandler:
      own ??
      (isByBoot && !factory ? handlerByCustomizer(wiring, at) : undefined) ??
      (isByBoot ? uniqueBean(wiring, errorHandlerTypes) : undefined) ??
      (transactions && afterRollback()),
    replyTemplate: given(factory, 'replyTemplate'),
    makingManual: () => makingManual(wiring, factory, ackMode),
  };
}
