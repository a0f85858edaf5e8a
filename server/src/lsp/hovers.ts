import { MarkupKind, type Hover } from 'vscode-languageserver';
import { groupInstances, type Instances } from '../analysis/instances';
import type { Section } from '../lesson/lesson';
import type { Finding, TraceStep } from '../report/finding';
import { contains, type Span } from '../report/span';
import type { DecidingSetting, Doubt, Explanation, UnanalysedConsumer, Verdict } from '../report/verdict';
import { rulesById } from '../rules/catalog';
import { nameOf } from '../workspace/paths';
import type { LessonLinks } from './lesson-links';
import { escapeMarkdown, link, paragraphs } from './markdown';
import type { Snapshot } from './snapshot';

const lessonLink = (section: Section | undefined, { file }: Span, links: LessonLinks): string | undefined =>
  section && link(`Lesson: ${section.title.replaceAll('`', '')}`, links.hoverHref(section, file));

function findingText({ rule, message, timeline, at }: Finding, links: LessonLinks, withMessage: boolean): string {
  const remedy = rulesById.get(rule)?.remedy;
  const section = links.lesson.forRule(rule);
  return paragraphs(
    // The link comes first because an editor cuts a long hover short.
    [`**${withMessage ? escapeMarkdown(message) : 'What goes wrong'}**`, lessonLink(section, at, links)]
      .filter(Boolean)
      .join(' · '),
    timeline.map((step, index) => `${index + 1}. ${escapeMarkdown(step)}`).join('\n'),
    remedy && `**Remedy:** ${escapeMarkdown(remedy)}`,
    section && `> ${section.opening}`,
  );
}

const origins = { default: 'default', assumed: 'assumed in .oncewise.json', unseen: 'set where Oncewise cannot see' };

function linkTo({ file, start }: Span, snapshot: Snapshot): string {
  const line = snapshot.lines.lineOf(file, start) + 1;
  return link(`${nameOf(file)}:${line}`, `${snapshot.uriOf(file)}#L${line}`);
}

const originOf = ({ source }: DecidingSetting, snapshot: Snapshot): string =>
  typeof source === 'string' ? escapeMarkdown(origins[source]) : linkTo(source, snapshot);

const MAX_LISTED = 8;

function placeList(steps: readonly TraceStep[], snapshot: Snapshot): string {
  const rest = steps.length > MAX_LISTED ? [`- and ${steps.length - MAX_LISTED} more`] : [];
  const listed = steps.slice(0, MAX_LISTED).map(({ at, note }) => `- ${linkTo(at, snapshot)} ${escapeMarkdown(note)}`);
  return [...listed, ...rest].join('\n');
}

const settling = 'If you know what that call does, a quick-fix on it says so in `.oncewise.json`.';

const doubtsText = (doubts: readonly Doubt[], snapshot: Snapshot): string =>
  paragraphs(placeList(doubts, snapshot), doubts.some(({ call }) => call) ? settling : undefined);

const trustedText = (trusted: readonly TraceStep[], snapshot: Snapshot): string =>
  trusted.length > 0
    ? paragraphs('Taken on trust, as they are outside the workspace:', placeList(trusted, snapshot))
    : '';

const doubtText = ({ note, call }: Doubt): string =>
  paragraphs(`**The consumer's mode is unknown.** ${escapeMarkdown(note)}`, call && settling);

function verdictText(
  { label, instance, reason, doubts, trusted, settings, overridable = [] }: Verdict,
  snapshot: Snapshot,
): string {
  const settingLine = (setting: DecidingSetting): string =>
    `- ${escapeMarkdown(setting.name)} = **${escapeMarkdown(setting.value?.trim() || 'unknown')}** · ${originOf(setting, snapshot)}`;
  return paragraphs(
    `**${escapeMarkdown(label)}**${instance ? escapeMarkdown(` (${instance})`) : ''}`,
    doubts.length > 0 ? doubtsText(doubts, snapshot) : escapeMarkdown(reason),
    settings.length > 0 && doubts.length > 0 ? 'Its settings:' : '',
    settings.map(settingLine).join('\n'),
    trustedText(trusted, snapshot),
    overridable.length > 0
      ? escapeMarkdown(
          `This uses the code’s default for ${overridable.join(' and ')}, which the environment can override.`,
        )
      : '',
  );
}

const consumerText = (instances: Instances, snapshot: Snapshot, links: LessonLinks): string =>
  paragraphs(
    ...instances.map((verdict) => verdictText(verdict, snapshot)),
    lessonLink(links.lesson.forMode(instances[0].mode), instances[0].at, links),
  );

const explanationText = ({ title, text, defaultValue }: Explanation): string =>
  paragraphs(
    `**${escapeMarkdown(title)}**`,
    escapeMarkdown(text),
    defaultValue && `Default in this client: **${escapeMarkdown(defaultValue)}**`,
  );

const unanalysedText = ({ framework }: UnanalysedConsumer): string =>
  escapeMarkdown(`Oncewise does not model ${framework}, so it cannot tell whether this consumer loses records.`);

const lengthOf = ({ start, end }: Span): number => end - start;

interface HoverOptions {
  /** The editor shows a finding's message itself. */
  readonly omitsMessages?: boolean;
  /** What a schema's report says of this point. */
  readonly schemaParts?: readonly string[];
  /** There has been an edit since the snapshot. */
  readonly isOutdated?: boolean;
}

const outdatedNote = '_This is from before your last edit, which is being analysed._';

export function hoverAt(point: Span, snapshot: Snapshot, links: LessonLinks, options: HoverOptions = {}): Hover | null {
  const { omitsMessages, schemaParts = [], isOutdated } = options;
  const { findings, verdicts, explanations, unanalysed } = snapshot.analysis;
  const isHere = ({ at }: { readonly at: Span }): boolean => contains(at, point);
  const lineOf = ({ file, start }: Span): number => snapshot.lines.lineOf(file, start);
  const isOnLoopHead = ({ lensAt }: Verdict): boolean => contains(lensAt, point) && lineOf(lensAt) === lineOf(point);

  const innermost = explanations.filter(isHere).sort((a, b) => lengthOf(a.at) - lengthOf(b.at))[0];
  const consumers = groupInstances(verdicts).filter(([worst]) => isHere(worst) || isOnLoopHead(worst));
  // A call's span holds its whole callback.
  const doubtsHere = verdicts
    .flatMap(({ doubts }) => doubts)
    .filter((doubt) => isHere(doubt) && lineOf(doubt.at) === lineOf(point));
  const parts = [
    ...schemaParts,
    ...findings.filter(isHere).map((finding) => findingText(finding, links, !omitsMessages)),
    ...consumers.map((instances) => consumerText(instances, snapshot, links)),
    ...(consumers.length > 0 ? [] : [...new Set(doubtsHere.map(doubtText))]),
    ...unanalysed.filter(isHere).map(unanalysedText),
    ...(innermost ? [explanationText(innermost)] : []),
  ];
  const value = [...(isOutdated ? [outdatedNote] : []), ...parts].join('\n\n---\n\n');
  return parts.length > 0 ? { contents: { kind: MarkupKind.Markdown, value } } : null;
}
