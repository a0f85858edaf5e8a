import colours from 'picocolors';
import { groupInstances } from '../analysis/instances';
import { marksByLine, type LineMark, type Outcome } from '../report/crash-mark';
import type { Span } from '../report/span';
import type { Verdict } from '../report/verdict';
import { resolvePath } from '../workspace/paths';
import { analysePaths } from './analyse-paths';
import { conclude } from './conclude';
import type { Places } from './places';
import { printable, UsageError } from './terminal';

const paints: Record<Outcome, (text: string) => string> = {
  lost: colours.red,
  mayLose: colours.yellow,
  unknown: colours.yellow,
  again: colours.blue,
  safe: colours.green,
};

const longestLine = 120;

function stepLines(marks: readonly LineMark[], places: Places): string[] {
  const width = Math.max(...marks.map(({ line }) => String(line + 1).length));
  return marks.flatMap(({ file, line, outcome, text }) => {
    const code = places.quoted.textOfLine(file, line).trim().replaceAll('\t', ' ');
    return [
      `  ${colours.dim(`${String(line + 1).padStart(width)} |`)} ${printable(code.slice(0, longestLine))}`,
      `  ${colours.dim(`${' '.repeat(width)} |`)}   ${paints[outcome](printable(text))}`,
    ];
  });
}

function walkOf({ at, label, instance, reason, marks = [] }: Verdict, places: Places): string {
  const lines = marksByLine(marks, ({ file, start }) => places.lines.lineOf(file, start)).sort(
    (a, b) => a.line - b.line,
  );
  const files = new Set([at.file, ...lines.map(({ file }) => file)]);
  return [
    colours.bold(printable(`${places.label(at)} ${label}${instance ? ` (${instance})` : ''}`)),
    printable(reason),
    ...[...files].flatMap((file) => {
      const own = lines.filter((mark) => mark.file === file);
      return ['', printable(places.label({ file, start: 0, end: 0 })), ...stepLines(own, places)];
    }),
  ].join('\n');
}

/** Prints what a crash or a failure does at each step of the consumer that has this line in its loop or among its steps. */
export async function walkThrough(name: string, line: number): Promise<number> {
  const file = resolvePath(name);
  const { analysis, places } = await analysePaths([name], {}, { walksThrough: () => true });
  const covers = (at: Span) => places.covers(at, file, line);
  const consumers = groupInstances(analysis.verdicts);
  const byStep = consumers.filter((instances) => instances.some(({ marks }) => marks?.some(({ at }) => covers(at))));
  const byLoop = consumers.filter(([{ loop, at }]) => covers(loop) || covers(at));
  const inFile = consumers.filter(([{ at }]) => at.file === file);
  const chosen = [byLoop, byStep, inFile.length === 1 ? inFile : []].find((found) => found.length > 0);
  const status = conclude(analysis, places, []);
  if (!chosen) {
    const lines = inFile.map(([{ at }]) => places.of(at).line);
    const others = lines.length > 0 ? `The file has consumers on lines ${lines.join(', ')}.` : 'The file has none.';
    throw new UsageError(`There is no consumer at ${name}:${line}. ${others}`);
  }
  const walks = chosen.flat().map((verdict) => walkOf(verdict, places));
  process.stdout.write(`${walks.join('\n\n')}\n`);
  return status;
}
