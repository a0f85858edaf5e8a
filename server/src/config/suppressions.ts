import type { DirectiveComment } from '../report/directive';
import type { Finding } from '../report/finding';
import type { Problem } from '../report/problem';
import type { Edit, Span } from '../report/span';
import { rulesById } from '../rules/catalog';
import { unusedSuppression } from '../rules/unused-suppression';
import type { Lines } from '../workspace/lines';
import { lineCommentOf } from './settings-comments';
import { unknownRuleMessage } from './suggestion';

export const disableLine = 'oncewise-disable-next-line';
export const disableFile = 'oncewise-disable';

interface Suppression {
  readonly at: Span;
  readonly rules: readonly string[];
  /** The first and the last line that it covers. Undefined for the whole file. */
  readonly lines: readonly [number, number] | undefined;
  readonly used: Set<string>;
}

/** Skips blank lines and other comments, so that suppressions can be stacked and explained. */
function nextCodeLines({ file, end }: Span, lines: Lines): [number, number] {
  const gap = lineCommentOf(file) === '#' ? /(?:\s+|#.*)*/y : /(?:\s+|\/\/.*|\/\*[^]*?\*\/)*/y;
  gap.lastIndex = end;
  gap.test(lines.documentOf(file).getText());
  const first = lines.lineOf(file, gap.lastIndex);
  let last = first;
  // No comment may follow a backslash, so lines that are joined by one count as one.
  while (lines.textOfLine(file, last).endsWith('\\') && last < lines.documentOf(file).lineCount) last++;
  return [first, last];
}

function faultsOf(keyword: string, rules: readonly string[]): string[] {
  if (keyword !== disableLine && keyword !== disableFile) {
    return [`"${keyword}" does nothing. Write "${disableLine} RULE" or "${disableFile} RULE".`];
  }
  if (rules.length === 0) return [`Name the rule to disable: "${keyword} RULE".`];
  return rules.filter((rule) => !rulesById.has(rule)).map(unknownRuleMessage);
}

/** The `oncewise-disable` comments of an analysis. */
export class Suppressions {
  readonly problems: Problem[] = [];
  private readonly all: Suppression[] = [];

  constructor(
    comments: readonly DirectiveComment[],
    private readonly lines: Lines,
  ) {
    for (const { at, text } of comments) {
      const [keyword = '', ...rules] = text.replace(/\s--[^]*/, '').match(/[^\s,]+/g) ?? [];
      if (!keyword.startsWith(disableFile)) continue;
      for (const message of faultsOf(keyword, rules)) this.problems.push({ severity: 'warning', message, at });
      if (keyword !== disableLine && keyword !== disableFile) continue;
      this.all.push({
        at,
        rules,
        lines: keyword === disableLine ? nextCodeLines(at, lines) : undefined,
        used: new Set(),
      });
    }
  }

  covers({ rule, at }: Pick<Finding, 'rule' | 'at'>): boolean {
    const isAmong = ([first, last]: readonly [number, number], line = this.lines.lineOf(at.file, at.start)) =>
      first <= line && line <= last;
    const covering = this.all.filter(
      ({ at: { file }, rules, lines }) => file === at.file && rules.includes(rule) && (!lines || isAmong(lines)),
    );
    for (const { used } of covering) used.add(rule);
    return covering.length > 0;
  }

  /** The comments that name a rule of which `covers` has been shown no finding. */
  unused(): Finding[] {
    return this.all.flatMap(({ at, rules, lines, used }): Finding[] => {
      const idle = rules.filter((rule) => rulesById.has(rule) && !used.has(rule) && rule !== unusedSuppression.id);
      if (idle.length === 0) return [];
      const isWhole = idle.length === rules.length;
      const { id: rule, severity } = unusedSuppression;
      const message = `Nothing ${lines ? 'on the next line' : 'in this file'} is reported as ${idle.join(' or ')}; remove ${isWhole ? 'the comment' : 'that from the comment'}.`;
      // The finding may only be waiting for another that hides it, so this is no safe fix.
      const fixes = isWhole ? [{ title: 'Remove the comment', edits: [removalOf(at, this.lines)] }] : [];
      return [{ rule, severity, at, message, consumers: [], trace: [], timeline: [], fixes }];
    });
  }
}

/** With its line, if nothing else is on that. */
function removalOf(at: Span, lines: Lines): Edit {
  const text = lines.documentOf(at.file).getText();
  const [before = ''] = /[ \t]*$/.exec(text.slice(text.lastIndexOf('\n', at.start) + 1, at.start)) ?? [];
  const start = at.start - before.length;
  const [lineBreak = ''] =
    start === 0 || text[start - 1] === '\n' ? (/^[ \t]*\r?\n/.exec(text.slice(at.end)) ?? []) : [];
  // A grammar may count the carriage return as a part of the comment.
  return {
    ...at,
    start,
    end: lineBreak ? at.end + lineBreak.length : at.end - Number(text[at.end - 1] === '\r'),
    newText: '',
  };
}
