import { textOf } from '../../../../engine/values';
import { isBefore } from '../../../../frontends/java/build-files';
import { summaryOf } from '../../../../ir/walk';
import type { Behaviour } from '../../../model/hosted/behaviour';
import type { Project, SettingOf } from '../../../model/hosted/description';
import { Layer } from '../../../model/hosted/layers';
import { onlyLogs, typesWith } from './declarations';
import { bootVersion, givenIn } from './settings';
import { DEAD_LETTERS, GUARANTEE, handlerKey } from './streams-settings';
import type { Topology } from './topology';

/** What Kafka Streams does with a failure, under its exception handlers. */

/** What an exception handler does. `keeps` goes on only once the record is somewhere safe. Undefined where that cannot be told. */
function handling(
  { index }: Project,
  handler: unknown,
  hasDeadLetters: boolean,
): 'stops' | 'skips' | 'keeps' | undefined {
  if (typeof handler !== 'string') return 'stops';
  const name = handler.split(/[.$]/).at(-1) ?? '';
  const own = typesWith(index, name).find((decl) => decl.name === name);
  if (!own) {
    if (/^(?:LogAndFail|DefaultProduction)/i.test(name)) return 'stops';
    if (/^(?:Recovering|sendToDlq)/i.test(name)) return 'keeps';
    return /^(?:LogAndContinue|SkipAndContinue|AlwaysContinue)/i.test(name)
      ? hasDeadLetters
        ? 'keeps'
        : 'skips'
      : undefined;
  }
  const methods = index
    .lineage(own)
    .flatMap((decl) => decl.methods.filter((fn) => fn.body && fn.name.startsWith('handle')));
  const goesOn = methods.some((fn) =>
    ['CONTINUE', 'RESUME', 'resume'].some((word) => summaryOf(fn).mentions.has(word)),
  );
  if (goesOn) return methods.every(onlyLogs) ? 'skips' : undefined;
  return methods.length > 0 && methods.every(onlyLogs) ? 'stops' : undefined;
}

/** A version before 3.9 does not know the key. */
function hasProcessingHandler(project: Project): boolean {
  const own = project.version('kafka-streams');
  return own ? !isBefore(own, 3, 9) : !isBefore(bootVersion(project), 3, 5);
}

export function behaviourOf(
  project: Project,
  { operators, unseen }: Topology,
  layers: readonly Layer[],
  setting: SettingOf,
): Behaviour {
  const hasDeadLetters = setting(DEAD_LETTERS) !== null && !isBefore(project.version('kafka-streams'), 4, 2);
  const kinds = [
    ...(hasProcessingHandler(project) ? (['processing'] as const) : []),
    ...(operators.some(({ output }) => output) ? (['production'] as const) : []),
  ];
  const handlers = kinds.map((kind) => ({
    kind,
    key: handlerKey(kind),
    does: handling(project, setting(handlerKey(kind)), hasDeadLetters),
  }));
  const [skipping, unclear] = [handlers.find(({ does }) => does === 'skips'), handlers.find(({ does }) => !does)];
  const given = skipping && givenIn(layers, skipping.key);
  const failing = `org.apache.kafka.streams.errors.${skipping?.kind === 'production' ? 'DefaultProductionExceptionHandler' : 'LogAndFailProcessingExceptionHandler'}`;
  const onBadRecord = textOf(givenIn(layers, handlerKey('deserialization'))?.value);
  const isRefused =
    /^exactly_once(?:_beta)?$/.test(String(setting(GUARANTEE))) &&
    !isBefore(project.version('kafka-streams') ?? [3], 4);
  const gaps = [
    unseen,
    project.index.filesWith('KafkaStreamBrancher').length > 0 && 'what the branches of KafkaStreamBrancher do',
    unclear && !skipping && `what its ${unclear.kind} exception handler does with a record`,
    isRefused && `how it runs under ${setting(GUARANTEE)}, which Kafka Streams 4 refuses`,
  ];
  return {
    delivers: 'record',
    acknowledges: 'after',
    dropsResult: true,
    onFailure: skipping ? { does: 'skip', at: given?.keyAt ?? given?.at } : { does: 'stop' },
    skipsUnparsable: handling(project, onBadRecord, hasDeadLetters) === 'skips',
    notCovered: gaps.find((gap) => typeof gap === 'string'),
    advice: {
      'failure-skips-record': skipping && {
        message: `When ${skipping.kind === 'production' ? 'a send' : 'a processor'} fails, this handler goes on and the next commit passes the record, which is then lost; let it fail, or from 4.2 name a dead-letter topic.`,
        remedies: [{ title: 'Fail instead, which stops the application', settings: { [skipping.key]: failing } }],
      },
    },
  };
}
