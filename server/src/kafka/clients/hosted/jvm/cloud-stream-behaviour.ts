import { isBefore } from '../../../../frontends/java/build-files';
import { functionsUsing } from '../../../../index/callers';
import type { FunctionDecl, TypeRef } from '../../../../ir/ir';
import { summaryOf } from '../../../../ir/walk';
import type { Behaviour, FailurePolicy } from '../../../model/hosted/behaviour';
import type { Project, SettingOf } from '../../../model/hosted/description';
import { Binding, streamVersion } from './cloud-stream-bindings';
import { ENDLESS_ATTEMPTS } from './settings';

/** When Spring Cloud Stream's Kafka binder commits, and what it does with a failure. */

/** Those of the container's own error handler, which applies where the binder does not retry. */
const CONTAINER_ATTEMPTS = 10;

export const isPublisher = (type: TypeRef | undefined): boolean =>
  /^(?:Flux|Mono|Publisher|Flow)$/.test(type?.name ?? '');

/** The functions that set something on the binder's containers. */
const customizing = ({ index }: Project, ...setters: string[]): FunctionDecl[] =>
  ['ListenerContainerCustomizer', 'ListenerContainerWithDlqAndRetryCustomizer']
    .flatMap((type) => index.filesWith(type))
    .flatMap((file) => functionsUsing(index, file, setters));

/** Undefined where the container has an error handler whose kind cannot be told. */
function containerPolicy(project: Project, handlers: readonly FunctionDecl[]): FailurePolicy | undefined {
  const { index } = project;
  const isBuilt = (name: string) =>
    index.filesWith(name).some((file) => functionsUsing(index, file, [name]).length > 0);
  if (isBuilt('DeadLetterPublishingRecoverer')) return { does: 'deadLetter' };
  if (handlers.some((fn) => summaryOf(fn).mentions.has('CommonContainerStoppingErrorHandler'))) return { does: 'stop' };
  return ['DefaultErrorHandler', 'SeekToCurrentErrorHandler'].some(isBuilt) ? { does: 'giveUp' } : undefined;
}

function policyOf(project: Project, setting: SettingOf, isBatch: boolean): FailurePolicy | undefined {
  if (setting('enableDlq') === true && setting('errorHandlerDefinition') === null) return { does: 'deadLetter' };
  const handlers = customizing(project, 'setCommonErrorHandler', 'setErrorHandler', 'setBatchErrorHandler');
  if (handlers.length > 0 || setting('commonErrorHandlerBeanName') !== null) return containerPolicy(project, handlers);
  const attempts = Number(setting('maxAttempts'));
  if (attempts >= ENDLESS_ATTEMPTS) return { does: 'retry' };
  if (attempts > 1 && !isBatch) return { does: 'giveUp', attempts };
  // Before Spring for Apache Kafka 2.5, the container only logs.
  return isBefore(streamVersion(project), 3) ? { does: 'skip' } : { does: 'giveUp', attempts: CONTAINER_ATTEMPTS };
}

export function behaviourOf(
  project: Project,
  binding: Binding,
  takes: TypeRef | undefined,
  setting: SettingOf,
): Behaviour {
  const version = streamVersion(project);
  const ackMode = setting('ackMode');
  const isSwitchedOff = ackMode === null && setting('autoCommitOffset') === false;
  const isManual = /^manual/i.test(String(ackMode)) || (isSwitchedOff && isBefore(version, 4, 2));
  const [isBatch, isReactive] = [setting('batchMode') === true, isPublisher(takes)];
  const policy = isReactive ? ({ does: 'skip' } as const) : policyOf(project, setting, isBatch);
  const gaps = [
    binding.isKafka === undefined && `which binder ${binding.name} uses`,
    project.dependsOn(/binder-kafka-reactive/) && 'how the reactive binder acknowledges its records',
    isSwitchedOff && !version && 'the version of Spring Cloud Stream, which decides what autoCommitOffset means',
    isReactive && isManual && 'the order in which a reactive function acknowledges its records',
    /^Tuple\d$/.test(takes?.name ?? '') && 'how a function with several inputs joins them',
    customizing(project, 'setAckMode').length > 0 && 'the ack mode that a container customizer sets',
    setting('resetOffsets') === true && 'where resetOffsets makes each run start',
    !policy && 'what the container’s own error handler does',
  ];
  const deadLettering = {
    title: 'Send a record that keeps failing to a dead-letter topic',
    settings: { enableDlq: true },
  };
  return {
    delivers: isBatch ? 'batch' : 'record',
    acknowledges: isManual ? 'never' : 'after',
    ignoresHandler: !isManual || binding.transaction !== undefined,
    dropsResult: true,
    onFailure: policy ?? { does: 'retry' },
    notCovered: gaps.find((gap) => gap !== false),
    advice: {
      'retries-exhausted-skip': {
        message: `When its attempts at a record run out, the binder logs it and commits past it; set enableDlq on ${binding.name}.`,
        remedies: binding.hasGroup && setting('errorHandlerDefinition') === null ? [deadLettering] : [],
      },
      'failure-skips-record': {
        message: isReactive
          ? 'A failure inside the flux never reaches the binder, which commits the record, so it is lost; take one record at a time instead of a flux.'
          : `With one attempt a failure is only logged and the record is committed, so it is lost; set enableDlq on ${binding.name}.`,
        remedies: isReactive ? [] : [deadLettering],
      },
    },
  };
}
