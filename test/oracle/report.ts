// The page that tells someone who works on the engine what to mend.
import type { Judgement, Outcome } from './judge';
import { summaryOf } from './parts';

/** The largest group first, and in each the shortest program first. */
function groupsOf(judgements: readonly Judgement[], keyOf: (judgement: Judgement) => string): [string, Judgement[]][] {
  const groups = new Map<string, Judgement[]>();
  for (const judgement of shortestFirst(judgements)) {
    groups.set(keyOf(judgement), [...(groups.get(keyOf(judgement)) ?? []), judgement]);
  }
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}

export const shortestFirst = (judgements: readonly Judgement[]): Judgement[] =>
  judgements.toSorted((a, b) => a.text.length - b.text.length);

export function figuresOf(judgements: readonly Judgement[]): string {
  const outcomes: Outcome[] = ['right', 'undecided', 'falsely safe', 'falsely lossy', 'not found'];
  const counts = outcomes.map((name) => `${judgements.filter(({ outcome }) => outcome === name).length} ${name}`);
  return `${judgements.length} programs, of which ${judgements.filter(({ loss }) => loss).length} lose: ${counts.join(', ')}`;
}

function exampleOf({ program, text, loss, report }: Judgement, language: string): string {
  return [
    `- Parts: ${summaryOf(program)}`,
    `- Run: ${loss ? `loses a record when ${loss}` : 'loses nothing'}`,
    ...report.consumers.map(({ mode, reason }) => `- Verdict: ${mode}. ${reason}`),
    ...report.findings
      .filter(({ severity }) => severity === 'error' || severity === 'warning')
      .map(({ rule, line, message }) => `- ${rule}, line ${line}: ${message}`),
    `\n\`\`\`${language}\n${text}\`\`\``,
  ].join('\n');
}

function reasonOf({ report }: Judgement): string {
  const consumer = report.consumers.find(({ mode }) => mode === 'unknown') ?? report.consumers[0];
  return (consumer?.doubts?.[0]?.note ?? consumer?.reason ?? '').replaceAll(/\d+/g, '');
}

export function pageOf(language: string, all: readonly Judgement[], wrong: readonly Judgement[]): string {
  const undecided = all.filter(({ outcome }) => outcome === 'undecided');
  const groups = [
    ...groupsOf(wrong, ({ outcome, program }) => `${outcome}: ${summaryOf(program)}`),
    ...groupsOf(undecided, (judgement) => `undecided: ${reasonOf(judgement)}`),
  ];
  const sections = groups.flatMap(([title, group]) => [
    `## ${group.length} × ${title}`,
    ...group.slice(0, 1).map((judgement) => exampleOf(judgement, language)),
  ]);
  return `${[`# ${language}: ${figuresOf(all)}`, ...sections].join('\n\n')}\n`;
}
