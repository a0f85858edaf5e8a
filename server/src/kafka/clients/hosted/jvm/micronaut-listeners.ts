import { literal, primitiveOf, textOf } from '../../../../engine/values';
import { isBefore, type Version } from '../../../../frontends/java/build-files';
import type { Annotation, FunctionDecl } from '../../../../ir/ir';
import { annotationOf } from '../../../../models/jvm/annotations';
import { isPublisherType } from '../../../../models/jvm/publishers';
import type { Intent } from '../../../../report/intent';
import type { Behaviour, FailurePolicy } from '../../../model/hosted/behaviour';
import type { Output, Project, Reading, SettingOf, Site } from '../../../model/hosted/description';
import { constantOf, Layer, spelling, textsOf, type Given, type Writer } from '../../../model/hosted/layers';
import { attributesOf, onlyLogs, typesWith } from './declarations';
import { sharedLayers, outputOf } from './micronaut-clients';
import { ENDLESS_ATTEMPTS, firstVersion, givenAt, groupForOneRun } from './settings';

/** When Micronaut commits the records of a `@Topic` method, and what it does with a failure. */

const RETRYING =
  'errorStrategy = @ErrorStrategy(value = ErrorStrategyValue.RETRY_EXPONENTIALLY_ON_ERROR, retryCount = 5)';

/** Each release of the platform from 4.2 has the module of the next major version and the same minor one. */
function versionOf(project: Project): Version | undefined {
  const names = ['micronaut-parent', 'micronaut-platform', 'micronaut-bom', 'micronaut.version', 'micronautVersion'];
  const [major, minor = 0] = firstVersion(project, ...names) ?? [];
  return project.version('micronaut-kafka') ?? (major === undefined ? undefined : [major + 1, major < 4 ? 0 : minor]);
}

/** The edits that give an annotation one more attribute. */
function adding({ at, args }: Annotation, attribute: string): Intent[] {
  const [first] = args;
  const end = (offset: number) => ({ ...at, start: offset, end: offset });
  if (!first) return [{ to: 'replace', at, text: `@KafkaListener(${attribute})` }];
  const naming: Intent[] = first.name ? [] : [{ to: 'replace', at: end(first.value.at.start), text: 'value = ' }];
  return [...naming, { to: 'replace', at: end(args.at(-1)?.value.at.end ?? at.end), text: `, ${attribute}` }];
}

function policyOf(setting: SettingOf, onError: Layer, at: Annotation['at']): FailurePolicy | undefined {
  const strategy = String(setting('errorStrategy'));
  const attempts = Number(setting('retryCount')) + 1;
  if (/^(?:LOG_AND_RESUME_AT_NEXT_RECORD|RETRY_TOPIC_ON_ERROR)$/.test(strategy))
    return onError.get('dlq') && { does: 'deadLetter' };
  // A failure that is not retried is skipped all the same.
  const retriesAll = !onError.get('exceptionTypes') && !strategy.includes('CONDITIONALLY');
  if (strategy.startsWith('RETRY_') && retriesAll && setting('stopOnExhaustedRetry') === true) return { does: 'stop' };
  if (/^(?:NONE|RESUME_AT_NEXT_RECORD)$/.test(strategy)) return { does: 'skip', at };
  if (!strategy.startsWith('RETRY_')) return undefined;
  if (attempts >= ENDLESS_ATTEMPTS) return { does: 'retry' };
  return attempts > 1 ? { does: 'giveUp', attempts, at } : { does: 'skip', at };
}

/** The listener's own, or else the one that replaces Micronaut's default. */
function exceptionHandlersOf({ index }: Project, { owner }: FunctionDecl): FunctionDecl[] {
  const all = typesWith(index, 'KafkaListenerExceptionHandler').filter(({ bases }) =>
    bases.some(({ name }) => name.endsWith('KafkaListenerExceptionHandler')),
  );
  const lineage = owner ? index.lineage(owner) : [];
  const own = all.filter((decl) => lineage.includes(decl));
  const chosen = own.length > 0 ? own : all.filter((decl) => annotationOf(decl, 'Replaces', 'Primary'));
  return chosen.flatMap(({ methods }) => methods.filter(({ name }) => name === 'handle'));
}

export function read({ project, annotation, handler, at }: Site): Reading[] {
  const lineage = handler?.owner ? project.index.lineage(handler.owner) : [];
  const holder = [handler, ...lineage].find((each) => annotationOf(each, 'KafkaListener'));
  const listener = annotationOf(holder, 'KafkaListener');
  if (!handler?.body || !annotation || !listener) return [];
  const attributes = attributesOf(project, listener);
  const strategy = annotationOf(holder, 'ErrorStrategy');
  const onError = strategy ? attributesOf(project, strategy) : new Layer();
  const asText = (given: Given | undefined) => {
    const name = constantOf(given?.value);
    return given && name !== undefined ? { ...given, value: literal(name, given.at) } : given;
  };
  const write: Writer = (name, spec, value, given) =>
    given ? undefined : adding(listener, `${name} = ${spelling(spec, value)}`);
  const group = attributes.get('groupId', 'value') ?? givenAt(project, 'micronaut.application.name');
  const members = Layer.of(
    {
      offsetStrategy: asText(attributes.get('offsetStrategy')),
      offsetReset: attributes.get('offsetReset'),
      batch: attributes.get('batch'),
    },
    { at: listener.at, write },
  );
  const layers = [
    Layer.of({
      'group.id': group,
      'isolation.level': attributes.get('isolation'),
      errorStrategy: asText(onError.get('value')),
      retryCount: onError.get('retryCountValue', 'retryCount'),
      stopOnExhaustedRetry: onError.get('stopOnExhaustedRetry'),
    }),
    members.only(['offsetStrategy', 'offsetReset', 'batch']),
    ...sharedLayers(project, 'consumer', textOf(group?.value), [holder?.annotations ?? []]),
    ...(primitiveOf(attributes.get('uniqueGroupId')?.value) === true ? [groupForOneRun(listener.at)] : []),
  ];
  const sendTo = annotationOf(handler, 'SendTo');
  const replies = sendTo ? textsOf(attributesOf(project, sendTo).get('value')?.value) : [];
  const isTransactional = constantOf(attributes.get('offsetStrategy')?.value) === 'SEND_TO_TRANSACTION';
  const output = replies.map((topic): Output => ({
    ...outputOf(project, textOf(attributes.get('producerClientId')?.value ?? group?.value), topic, [], []),
    confirms: () => (isTransactional ? 'atOnce' : 'never'),
    advice: {
      'output-not-confirmed': {
        message: `Nothing waits for what ${handler.name} returns to reach ${topic}, so the offset can move first and a crash loses it; send it through a @KafkaClient method that returns void.`,
      },
    },
  }));

  const behaviour = (setting: SettingOf): Behaviour => {
    const [version, isBatch] = [versionOf(project), setting('batch') === true];
    const isReactive = isPublisherType(handler.returns?.name);
    const isAwaited = !isBatch && (!isBefore(version, 5, 2) || annotationOf(handler, 'Blocking') !== undefined);
    const stated = policyOf(setting, onError, strategy?.at ?? listener.at);
    const isFailureLogged = isReactive && isBefore(version, 5, 4);
    const policy = isFailureLogged ? ({ does: 'skip', at } as const) : stated;
    const isManual = setting('offsetStrategy') === 'DISABLED' && setting('enable.auto.commit') !== true;
    const seesPoll = handler.params.some(({ type }) => /^(?:Kafka)?Consumer$/.test(type?.name ?? ''));
    const commitsEach = isTransactional && !isBatch;
    const gaps = [
      isReactive && !version && 'the version of Micronaut Kafka, which decides whether it waits for a publisher',
      /Future$|^CompletionStage$/.test(handler.returns?.name ?? '') &&
        'whether Micronaut Kafka waits for the future that the listener returns',
      !policy && 'what this error strategy does with a record',
      policy?.does === 'skip' &&
        !exceptionHandlersOf(project, handler).every(onlyLogs) &&
        'whether the exception handler keeps a record that fails',
      isTransactional &&
        (isBatch || setting('max.poll.records') === 1) &&
        'what becomes of a record whose transaction is aborted',
    ];
    return {
      delivers: isBatch ? 'batch' : (seesPoll && isManual) || commitsEach ? 'recordsOfPoll' : 'record',
      acknowledges: isManual ? 'never' : commitsEach ? 'afterEach' : 'after',
      dropsResult: isReactive && !isAwaited,
      skipsUnparsable: true,
      onFailure: policy ?? { does: 'retry' },
      notCovered: gaps.find((gap) => gap !== false),
      advice: {
        'failure-skips-record': isFailureLogged
          ? {
              message: `Before Micronaut Kafka 5.4, a failure of the publisher that ${handler.name} returns is only logged, so the record is lost; block on it, or upgrade.`,
            }
          : {
              message: `When ${handler.name} fails, Micronaut logs it and the next commit passes the record, which is then lost; give the listener an error strategy that retries.`,
              remedies: strategy
                ? []
                : [{ title: 'Retry five times before a record is skipped', intents: adding(listener, RETRYING) }],
            },
        'retries-exhausted-skip': {
          message:
            'When its retries run out, Micronaut logs a record and commits past it; catch the failure and send the record to a dead-letter topic.',
        },
        'batch-committed-early': {
          message:
            'The transaction of each result commits the offsets of the whole poll, so a crash loses the records after it; use a batch listener.',
        },
      },
    };
  };
  const topics = textsOf(attributesOf(project, annotation).get('value')?.value);
  return [
    {
      topics,
      layers,
      output,
      behaviour: (setting) => ({ ...behaviour(setting), imposes: { 'enable.auto.commit': false } }),
    },
  ];
}
