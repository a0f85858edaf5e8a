import type { FailurePolicy } from '../../model/hosted/behaviour';
import { Client } from '../../model/client';
import { annotationOf, attributeOf } from '../../../models/jvm/annotations';
import { isBefore, type Version } from '../../../frontends/java/build-files';
import { JavaHost } from '../../../models/jvm/host';
import { functionIn } from '../../../models/jvm/jdk/objects';
import { inScopeOf } from '../../../models/jvm/spring/beans';
import { valuesOf } from '../../../models/jvm/spring/binding';
import { namesBuiltOn } from '../../../models/jvm/spring/composed-annotations';
import { SUSPEND } from '../../../models/kotlin/marks';
import { functionsUsing } from '../../../index/callers';
import { unwrittenCall } from '../../../engine/extension';
import type { Annotation, FunctionDecl } from '../../../ir/ir';
import { functionsOf, nodesIn } from '../../../ir/walk';
import type { ProgramIndex } from '../../../index/program-index';
import { hasContent, taintOf } from '../../../engine/taint';
import { literal, nothing, Obj, objectsOf, textOf, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import { isDevelopmentOnly } from '../../../settings/development';
import { springKafkaVersion } from '../kafka-clients/versions';
import { PREFIX } from './boot-settings';
import { containerOf, type Container } from './container';
import { defaultPolicy, doubtIfUnseen, keep, keepsRecord, policyOf } from './error-handling';
import { argumentFor, isAcknowledgment, isNullMarked } from './listener-arguments';
import type { Listener } from './listeners';
import { retryTopicsPolicy } from './retry-topics';
import type { Wiring } from './wiring';

/** Reads a `@KafkaListener`. */

const DEFAULT_FACTORY = 'kafkaListenerContainerFactory';

type Attribute = (...names: string[]) => Value[];

/** Of the annotations that a package builds on `@KafkaListener`, only those that are named after it can be told. */
export const isListening = ({ name }: Annotation): boolean => name.endsWith('KafkaListener');

const isComposed = (annotation: Annotation) => isListening(annotation) && annotation.name !== 'KafkaListener';

/** Methods under an annotation that is built on `@KafkaListener`. Their files need not mention Kafka. */
export function composedListenersIn(index: ProgramIndex, files: readonly string[]): FunctionDecl[] {
  const names = namesBuiltOn(index, 'KafkaListener');
  const users = names
    .flatMap((name) => index.filesWith(`@${name}`))
    .filter((file) => index.application.checks?.(file) ?? true);
  return [...new Set([...files.filter((file) => index.modules.has(file, 'KafkaListener')), ...users])]
    .flatMap((file) => index.modules.module(file) ?? [])
    .flatMap(functionsOf)
    .filter((fn) => fn.annotations?.some((each) => isComposed(each) || names.includes(each.name)));
}

function factoryMethodOf({ beans }: Wiring, { at }: Annotation, attribute: Attribute) {
  const [named] = attribute('containerFactory');
  const name = named ? textOf(named) : DEFAULT_FACTORY;
  return { name, method: name === undefined ? undefined : beans.methodNamed(name, at.file) };
}

function containerFor(wiring: Wiring, annotation: Annotation, attribute: Attribute): Container {
  const { at } = annotation;
  const { name, method } = factoryMethodOf(wiring, annotation, attribute);
  const [factory] = objectsOf(method && wiring.beans.valueOf(method));
  const isHidden = method ? !wiring.creationOf(factory) : name !== DEFAULT_FACTORY;
  const container = containerOf(wiring, isHidden ? undefined : factory, isHidden, at);
  const [value] = attribute('ackMode');
  return value
    ? { ...container, isHidden: false, ackMode: { site: at, value }, makingManual: () => undefined }
    : container;
}

function overrideSettings({ ev }: Wiring, config: Obj, annotation: Annotation, attribute: Attribute): void {
  const isIdGroup = !attribute('idIsGroup').some((value) => value.kind === 'literal' && value.value === false);
  const [group] = [...attribute('groupId'), ...(isIdGroup ? attribute('id') : [])];
  const { at } = annotation;
  const groupAt = attributeOf(annotation, 'groupId', 'id')?.at;
  if (group) ev.writeMember(config, 'group.id', group, { site: annotation, at, valueAt: groupAt });
  for (const entry of attribute('properties')) {
    const [, key, value] = /^\s*([^\s=:]+)\s*[=:]?\s*(.*)/.exec(textOf(entry) ?? '') ?? [];
    if (key === undefined || value === undefined || entry.kind !== 'literal' || !entry.at) {
      config.unseen ??= ev.quote(at);
      continue;
    }
    const isPlain = ev.index.source(entry.at).endsWith(`${value}"`);
    const valueAt = isPlain
      ? { ...entry.at, start: entry.at.end - 1 - value.length, end: entry.at.end - 1 }
      : undefined;
    ev.writeMember(config, key, literal(value, valueAt), { site: entry, at: entry.at });
  }
}

/** `@SendTo` sends the listener's result, and does not wait for the broker. */
function reply(wiring: Wiring, handler: FunctionDecl, container: Container, result: Value): void {
  const { at } = annotationOf(handler, 'SendTo') ?? annotationOf(handler.owner, 'SendTo') ?? {};
  if (!at || !hasContent(taintOf(result))) return;
  const [own] = Client.allIn(container.replyTemplate ?? wiring.bean(['KafkaTemplate']));
  const producer = own ?? wiring.sharedProducer(at);
  producer?.call({ ...unwrittenCall('send', at, [new Obj({ at }), result]), isImplicit: true }, wiring.ev);
}

/** A listener's own error handler that returns normally hides the failure from the container. */
function ownHandling(wiring: Wiring, { at }: Annotation, name: string | undefined): FailurePolicy | undefined {
  const method = name === undefined ? undefined : wiring.beans.methodNamed(name, at.file);
  const fn = functionIn(wiring.ev, method && wiring.beans.valueOf(method), 'handleError');
  return fn && !keepsRecord(wiring.ev, fn, at) ? { does: 'skip', at: fn.fns[0]?.at } : undefined;
}

/**
 * A failed asynchronous result is logged and acknowledged. From 3.3 retry topics get it instead, and from 4.0.7 the
 * error handler does, but never that of a batch. Where the version is unseen, all that is sure is that it can be dropped.
 */
function asyncPolicy(
  version: Version | undefined,
  isBatch: boolean,
  byRetryTopics: FailurePolicy | undefined,
  usual: FailurePolicy,
): FailurePolicy {
  if (isBatch || isBefore(version, 3, 3)) return { does: 'skip' };
  return byRetryTopics ?? (isBefore(version, 4, 0, 7) ? { does: 'skip' } : version ? usual : { does: 'giveUp' });
}

const decidingKeys = /^spring\.kafka\.(?:producer\.transaction-?id-?prefix|listener\.ack-?mode)\b/i;

/** A deciding key that the code gives to Boot as it starts, where no settings file overrides it. */
function keyGivenInCode({ ev: { index }, beans, environment }: Wiring, from: string): string | undefined {
  return index
    .filesWith('SpringApplication')
    .filter((file) => beans.isVisible(file, from) && index.modules.has(file, PREFIX))
    .flatMap((file) => functionsUsing(index, file, ['setDefaultProperties', 'properties', 'setProperty']))
    .flatMap((fn) => nodesIn(fn.body?.()))
    .flatMap((node) => (node.kind === 'literal' && decidingKeys.exec(String(node.value))?.[0]) || [])
    .find((key) => environment.find(key).length === 0);
}

function unjudgedIn(wiring: Wiring, annotation: Annotation, fn: FunctionDecl): string | undefined {
  if (isComposed(annotation)) return `what @${annotation.name} does around the listener`;
  if (annotationOf(fn, SUSPEND) && isBefore(springKafkaVersion(JavaHost.of(wiring.ev).versions()), 3, 2))
    return 'how Spring Kafka before 3.2 calls a suspending listener';
  const local = [`${PREFIX}.listener.ack-mode`, `${PREFIX}.producer.transaction-id-prefix`].find((name) =>
    isDevelopmentOnly(wiring.environment.find(name)[0]?.at),
  );
  if (local) return `${local} for production, since only a development or test profile sets it`;
  const key = keyGivenInCode(wiring, fn.at.file);
  return key && `${key} in a settings file, and Oncewise does not follow what the program gives Boot as it starts`;
}

/** `@PartitionOffset(partition = "0", initialOffset = "0")`. */
function fixedStartOf(fn: FunctionDecl): Span | undefined {
  const offset = annotationOf(fn, 'PartitionOffset');
  const [start, relative] = [attributeOf(offset, 'initialOffset'), attributeOf(offset, 'relativeToCurrent')];
  const isRelative = relative && !(relative.kind === 'literal' && relative.value === 'false');
  return start?.kind === 'literal' && /^-?\d+$/.test(String(start.value)) && !isRelative ? start.at : undefined;
}

/** `fns` are the annotated method, or the handlers of an annotated class. */
export function listenerOf(
  wiring: Wiring,
  annotation: Annotation,
  fns: readonly FunctionDecl[],
  fn: FunctionDecl,
  self: Obj | undefined,
): Listener {
  const { ev, environment } = wiring;
  const { at } = annotation;
  const host = JavaHost.of(ev);
  const valuesIn = (holder: Annotation, ...names: string[]) =>
    inScopeOf(ev, fn, fn.owner, () => valuesOf(ev, environment, attributeOf(holder, ...names)));
  const attribute: Attribute = (...names) => valuesIn(annotation, ...names);
  const configured = containerFor(wiring, annotation, attribute);
  // The settings are not made for a listener that is switched off, or that an expression may keep from starting.
  const isInDoubt = fn.params.some(isAcknowledgment) && attribute('autoStartup').some(({ kind }) => kind === 'object');
  const isOff = isInDoubt || (fn.owner !== undefined && wiring.beans.isSwitchedOff(fn.owner));
  const container = isOff ? { ...configured, isHidden: true } : configured;
  overrideSettings(wiring, container.config.entries, annotation, attribute);

  const version = springKafkaVersion(host.versions());
  const isAsync =
    /^(?:CompletableFuture|Mono)$/.test(fn.returns?.name ?? '') || annotationOf(fn, SUSPEND) !== undefined;
  const isAwaited = isAsync && !isBefore(version, 3, 2);
  const [batch] = attribute('batch');
  const isBatch = batch ? textOf(batch) === 'true' : container.isBatch;
  const byDefault = container.transactions && isBatch ? keep : defaultPolicy(version);
  const usual = container.errorHandler ? policyOf(wiring, container.errorHandler, at, isBatch) : byDefault;
  const assigned = (fn.annotations ?? []).flatMap((each) =>
    each.name === 'TopicPartition' ? valuesIn(each, 'topic') : [],
  );
  const topics = [...attribute('topics'), ...assigned].flatMap((topic) => textOf(topic)?.split(',') ?? []);
  const byRetryTopics = retryTopicsPolicy(wiring, fn, topics);
  const handled = isAwaited ? asyncPolicy(version, isBatch, byRetryTopics, usual) : (byRetryTopics ?? usual);
  const types = [factoryMethodOf(wiring, annotation, attribute).method?.returns, ...fn.params.map(({ type }) => type)];
  const isShared = types.some((type) =>
    /^Share(?:Acknowledgment|KafkaListenerContainerFactory)$/.test(type?.name ?? ''),
  );

  const call = (handler: FunctionDecl, polled: Value, consumer: Obj) => () => {
    const args = handler.params.map((param) => argumentFor(param, polled, consumer));
    const enter = () => ev.invoke(handler, { at, self, args });
    const run = () => JavaHost.of(ev).retrying(ev, handler, { at, receiver: self, args }, enter);
    const result = host.throughProxy(ev, handler, at, run);
    reply(wiring, handler, container, isAwaited ? ev.waitFor(result) : result);
    return true;
  };
  return {
    at,
    fns,
    isBatch,
    name: fn.name,
    // Spring acknowledges when an asynchronous result completes, whatever the ack mode and the parameters are.
    container: isAwaited ? { ...container, isHidden: false, ackMode: undefined } : container,
    hasOptionalAcknowledgment: isAwaited || (!isBefore(version, 4) && isNullMarked(ev.index, fn)),
    startsAt: fixedStartOf(fn),
    topics,
    fillsGaps: container.hasAsyncAcks,
    policy: isShared
      ? keep
      : (ownHandling(wiring, annotation, textOf(attribute('errorHandler')[0] ?? nothing)) ?? handled),
    unjudged: isShared ? 'how a share consumer acknowledges its records' : unjudgedIn(wiring, annotation, fn),
    run: (polled, consumer) => {
      if (!byRetryTopics) doubtIfUnseen(wiring, container, at);
      const calls = fns.map((handler) => call(handler, polled, consumer));
      if (calls.length === 1) calls[0]?.();
      else ev.emit({ op: 'either', options: ev.alternatives(calls).flows });
    },
  };
}
