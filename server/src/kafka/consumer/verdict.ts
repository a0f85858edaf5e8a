import type { Span } from '../../report/span';
import type { DecidingSetting, Mode, Verdict } from '../../report/verdict';
import { asSentence } from '../../support/casing';
import type { Evaluated } from '../application';
import { effectsOf } from '../effects';
import { commitsAtOnce, ofKind } from '../model/events';
import { nameOf, type Setting } from '../model/settings';
import type { Consumer } from './consumer';
import { cannotSee, doubtsOf, trustedBy } from './grounds';
import { isLostWithBadPayload, isSend, losesOnNormalPath, type Hazard, type Passing } from './hazards';
import { failedStep, lossesOf, type Loss } from './losses';
import { stepName, type Subject } from './work-names';

/** A consumer's mode, in words. */

export { stepName };

export function headOf(application: Evaluated, at: Span): Span {
  const lengthOfFirstLine = (text: string) => text.split('\n', 1).join().trimEnd().length;
  return { ...at, end: at.start + application.index.modules.derive(at, lengthOfFirstLine) };
}

export function passingName(passing: Passing): string {
  if (passing.kind === 'move') return stepName(passing);
  // A worker's report lets another thread commit.
  return passing.kind === 'hold' ? 'the commit that follows' : 'the automatic commit';
}

function describe(hazard: Hazard, subject: Subject): string {
  const passing = passingName(hazard.passing);
  switch (hazard.kind) {
    case 'early':
      return `${passing} moves the offset before ${stepName(hazard.work)} has run.`;
    case 'running':
      return `${passing} can move the offset while ${hazard.running.op === 'event' && hazard.running.kind === 'hold' ? 'the record waits in memory' : `${stepName(hazard.running)} is still running`}.`;
    case 'unfinished':
      return `${passing} covers unfinished records on a rebalance or shutdown.`;
    case 'skipped':
      return `${passing} passes a record after ${failedStep(hazard, subject)} has failed for ${isLostWithBadPayload(hazard) ? 'another of its batch' : 'it'}.`;
  }
}

const notShown = (what: string | undefined): string => `The code does not show ${what}.`;

function reasonOf(consumer: Consumer, application: Evaluated): string {
  const { mode, run } = consumer;
  const hazard = run.hazards.find(losesOnNormalPath) ?? run.hazards[0];
  switch (mode) {
    case 'unknown':
      return notShown(consumer.unseen?.what);
    case 'untracked':
      return consumer.keepsOffsetsElsewhere
        ? 'No offset reaches the group; the code starts from offsets that it keeps elsewhere.'
        : 'No offset ever reaches the group.';
    case 'at-least-once':
      return 'On every path the offset moves only after the work has succeeded.';
    case 'effectively-once':
      return 'Outputs and input offsets go into one transaction, and every failure rewinds or ends the consumer.';
    default:
      if (run.commitsOnHandOver && mode === 'no-guarantee')
        return 'Offsets are stored on hand-over and a timer commits them, whether or not the work has finished.';
      if (hazard) return asSentence(describe(hazard, { consumer, application }));
      if (consumer.loop.readers.some((reader) => reader.missesRecords))
        return 'The queue discards records when it is full, and the next commit passes them.';
      return run.moves.some((move) => move.plus > 1)
        ? 'The committed offset lies beyond the next record.'
        : 'Several threads commit on one consumer, so one can pass a record that another has not finished.';
  }
}

const isSafe = (mode: Mode): boolean => mode === 'at-least-once' || mode === 'effectively-once';

/** What a safe verdict takes on trust only because the analysis stops there. */
function limitsMetBy({ poll }: Consumer, { index }: Evaluated): string[] {
  const crowded = poll.callContext.chain.findLast(({ fn }) => fn && index.crowded.has(fn))?.fn;
  return crowded ? [`${crowded.name} may have more users than the analysis follows; this speaks for the nearest.`] : [];
}

function dropsOf({ run: { seen }, mode, poll }: Consumer): string[] {
  if (!isSafe(mode)) return [];
  const words = { unparsable: 'a record that cannot be parsed', retries: 'a record after its retries' };
  const drops = seen.skips.flatMap(({ pendingFailure }) => {
    const why = seen.giveUpOf(pendingFailure);
    return why === 'retries' && pendingFailure.attempts
      ? `a record after ${pendingFailure.attempts} failures`
      : why
        ? words[why]
        : [];
  });
  const byFramework = ofKind([...seen.reached], 'giveUp').map(({ attempts }) =>
    attempts === 1 ? 'a record that fails' : attempts ? `a record after ${attempts} failures` : words.retries,
  );
  return [...new Set([...drops, ...byFramework, ...(poll.behaviour?.skipsUnparsable ? [words.unparsable] : [])])];
}

/** Only a blocking commit ahead of the work rules out repeats. */
export function canRepeat(consumer: Consumer): boolean {
  const isBlocking = ({ passing }: Hazard) => passing.kind === 'move' && commitsAtOnce(passing);
  // The first record of a batch is worked on before the commit that covers the rest, and a send may land before it.
  const isFinal = (hazard: Hazard) =>
    isBlocking(hazard) &&
    !(hazard.kind === 'early' ? hazard.isForBatch : hazard.kind === 'running' && isSend(hazard.running));
  if (consumer.mode === 'at-most-once')
    return !consumer.runs.every((run) => run.hazards.filter(losesOnNormalPath).every(isFinal));
  return consumer.mode !== 'effectively-once' || consumer.work.some((event) => event.kind === 'call');
}

/** Effects outside Kafka that are not seen to be harmless when they run again. */
const outsideEffectsOf = (consumer: Consumer, application: Evaluated) =>
  effectsOf(consumer, application).filter(({ idempotency }) => idempotency !== 'idempotent');

function labelOf(
  consumer: Consumer,
  application: Evaluated,
  drops: readonly string[],
  losses: readonly Loss[],
): string {
  const loses = `loses a record ${losses.map(({ when }) => when).join(' or ')}`;
  const dropped = drops.length > 0 ? [`drops ${drops.join(' and ')}`] : [];
  const [outside] = outsideEffectsOf(consumer, application);
  const labels: Record<Mode, string[]> = {
    'at-least-once': ['At-least-once', ...dropped],
    'at-most-once': [canRepeat(consumer) ? 'At-most-once at best' : 'At-most-once', loses],
    'effectively-once': [
      ...(outside ? ['Effectively-once in Kafka', `${outside.noun} can repeat`] : ['Effectively-once']),
      ...dropped,
    ],
    'no-guarantee': ['No guarantee', loses],
    untracked: ['Untracked', consumer.keepsOffsetsElsewhere ? 'offsets kept elsewhere' : 'no offset reaches the group'],
    unknown: ['Unknown', `cannot see ${consumer.unseen?.what}`],
  };
  return labels[consumer.mode].join(' · ');
}

function shown(setting: Setting): DecidingSetting {
  const { source, value, at, spec } = setting;
  const member =
    setting.written?.style === 'key' ? undefined : spec.enum?.members.find((each) => each[2] === value)?.[0];
  return {
    name: nameOf(setting),
    value: value === undefined ? undefined : (member ?? String(value)),
    source: source === 'set' ? (at ?? 'unseen') : source,
  };
}

export function verdictOf(consumer: Consumer, application: Evaluated): Omit<Verdict, 'instance' | 'refactorings'> {
  const { client, mode, poll, head } = consumer;
  const drops = dropsOf(consumer);
  const group = client.settings.get('group.id')?.value;
  const loop = head?.at.file === poll.at.file ? head.at : poll.at;
  const loses = mode === 'at-most-once' || mode === 'no-guarantee';
  const losses = loses ? lossesOf({ consumer, application }) : [];
  return {
    at: poll.at,
    lensAt: headOf(application, loop),
    loop,
    client: client.profile.id,
    mode,
    drops,
    losesOn: drops.length > 0 ? ['failure'] : losses.map(({ on }) => on),
    doubts: doubtsOf(consumer, application),
    trusted: isSafe(mode) ? trustedBy(consumer) : [],
    canLose: mode === 'unknown' || mode === 'untracked' ? null : loses || drops.length > 0,
    canRepeat: mode === 'unknown' ? null : canRepeat(consumer),
    label: labelOf(consumer, application, drops, losses),
    reason: [reasonOf(consumer, application), ...(isSafe(mode) ? limitsMetBy(consumer, application) : [])].join(' '),
    topics: consumer.topics,
    group: typeof group === 'string' ? group : null,
    settings: [...client.profile.deciding, 'auto.offset.reset']
      .flatMap((key) => client.settings.get(key) ?? [])
      .map(shown),
  };
}

/** For a doubt that arises only between verdicts. `what` completes "cannot see …". */
export const asUnknown = (verdict: Verdict, what: string): Verdict => ({
  ...verdict,
  mode: 'unknown',
  canLose: null,
  canRepeat: null,
  drops: [],
  losesOn: [],
  doubts: [{ at: verdict.at, note: cannotSee(what) }],
  trusted: [],
  label: `Unknown · cannot see ${what}`,
  reason: notShown(what),
  refactorings: verdict.refactorings && [],
  marks: verdict.marks && [],
});
