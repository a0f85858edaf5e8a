import type { CodeReport } from '../../server/src/analysis/code/code-report';
import type { Span } from '../../server/src/report/span';
import { modes } from '../../server/src/report/verdict';
import { Lines } from '../../server/src/workspace/lines';
import { nameOf, sourcesOf, type Files } from './analyse';

/** A comment at the end of a line, such as `// <- unawaited-handler`, names the modes, rules and `doubt`s on that line. */
export interface Pin {
  readonly file: string;
  readonly line: number;
  readonly what: string;
}

const pinComment = / +(?:\/\/|#) <- ([a-z, -]+)(?=\r?$)/;

/** The files without their pins, which a fix would otherwise have to carry along. */
export function takePins(given: Files): { files: Files; pins: Pin[] } {
  const pins: Pin[] = [];
  const unpinned = (file: string) => (text: string, index: number) =>
    text.replace(pinComment, (_, list: string) => {
      pins.push(...list.split(/[ ,]+/).map((what) => ({ file, line: index + 1, what })));
      return '';
    });
  const files = Object.entries(given).map(
    ([file, text]) => [file, text.split('\n').map(unpinned(file)).join('\n')] as const,
  );
  return { files: Object.fromEntries(files), pins };
}

const isMode = (what: string) => modes.some((mode) => mode === what);

/** Everything in a report that can be pinned. */
export function pinsOf({ verdicts, findings }: CodeReport, files: Files): Pin[] {
  const lines = new Lines(sourcesOf(files));
  const pin = ({ file, start }: Span, what: string) => ({
    file: nameOf(file),
    line: lines.lineOf(file, start) + 1,
    what,
  });
  return [
    ...verdicts.map(({ at, mode }) => pin(at, mode)),
    ...verdicts.flatMap(({ doubts }) => doubts).map(({ at }) => pin(at, 'doubt')),
    ...findings.map(({ at, rule }) => pin(at, rule)),
  ];
}

/** Once a case pins one verdict it has to pin all, and likewise for the findings of one rule. */
export function faultsOfPins(pins: readonly Pin[], found: readonly Pin[]): string[] {
  const kindOf = ({ what }: Pin) => (isMode(what) ? 'verdict' : what);
  const textOf = ({ file, line, what }: Pin) => `${what} at ${file}:${line}`;
  const wanted = pins.map(textOf);
  const got = found.filter((each) => pins.some((pin) => kindOf(pin) === kindOf(each))).map(textOf);
  return [
    ...wanted.filter((text) => !got.includes(text)).map((text) => `no ${text}`),
    ...got.filter((text) => !wanted.includes(text)).map((text) => `unpinned ${text}`),
  ];
}
