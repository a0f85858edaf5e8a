import { groupBy } from '../support/groups';
import type { Span } from './span';

/** Worst first. `mayLose` depends on timing, such as whether a timer has committed yet. */
export const outcomes = ['lost', 'mayLose', 'unknown', 'again', 'safe'] as const;

export type Outcome = (typeof outcomes)[number];

const events = { crash: 'crash', failure: 'throws', exit: 'left early' };

/** What becomes of a record if the process dies at one step of a consumer, or if that step throws. */
export interface CrashMark {
  readonly at: Span;
  /** `exit` is leaving a loop over a batch before its end. */
  readonly event: keyof typeof events;
  readonly outcome: Outcome;
  /** Such as "this record is lost". */
  readonly consequence: string;
}

/** All that is said at the end of one line. */
export interface LineMark {
  readonly file: string;
  /** From 0. */
  readonly line: number;
  readonly outcome: Outcome;
  readonly text: string;
}

/** So that no outcome is told by colour alone. */
export const signs: Record<Outcome, string> = { lost: '✕', mayLose: '▲', unknown: '?', again: '↻', safe: '✓' };

type Judged = Pick<CrashMark, 'outcome'>;

const worseFirst = (a: Judged, b: Judged): number => outcomes.indexOf(a.outcome) - outcomes.indexOf(b.outcome);

export const worstOf = <Item extends Judged>(items: readonly Item[]): Item | undefined => items.toSorted(worseFirst)[0];

function textOf(marks: readonly CrashMark[]): string {
  const say = (event: string, { outcome, consequence }: CrashMark) => `${signs[outcome]} ${event} here: ${consequence}`;
  const worst = Object.keys(events).flatMap((event) => worstOf(marks.filter((mark) => mark.event === event)) ?? []);
  const [first, second] = worst;
  if (first && second?.consequence === first.consequence) return say('crash or throw', first);
  // The end of a long line is cut off, so the worse comes first.
  return worst
    .sort(worseFirst)
    .map((mark) => say(events[mark.event], mark))
    .join('  ');
}

/** One mark for each line, with the worst of its steps. */
export function marksByLine(marks: readonly CrashMark[], lineOf: (at: Span) => number): LineMark[] {
  const lines = groupBy(marks, ({ at }) => `${lineOf(at)} ${at.file}`);
  return [...lines.values()].flatMap((all) => {
    const worst = worstOf(all);
    return worst ? { file: worst.at.file, line: lineOf(worst.at), outcome: worst.outcome, text: textOf(all) } : [];
  });
}
