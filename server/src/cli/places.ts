import type { Quotable } from '../analysis/quotable';
import type { Span } from '../report/span';
import { Lines } from '../workspace/lines';
import { relativePath } from '../workspace/paths';
import { rootForHost } from './repository';

/** Relative to the working directory. Lines and columns start at 1, and the end is exclusive. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface FileLine {
  /** As the user wrote it. */
  readonly name: string;
  readonly line: number;
}

/** Reads `FILE:LINE`, with or without a column after it. */
export function parseFileLine(text: string): FileLine | undefined {
  const [, name, line] = /^(.+?):(\d+)(?::\d+)?$/.exec(text) ?? [];
  return name === undefined ? undefined : { name, line: Number(line) };
}

export class Places {
  /** The only text that a report may quote. */
  readonly quoted: Lines;

  /** With no `quotable`, the files are taken to hold no code. */
  constructor(
    readonly lines: Lines,
    readonly workingFolder: string,
    readonly quotable?: Quotable,
  ) {
    this.quoted = quotable ? new Lines(quotable) : lines;
  }

  /** With paths from the top of the repository that holds the `checked` files. */
  forHost(checked: readonly string[]): Places {
    return new Places(this.lines, rootForHost(checked, this.workingFolder), this.quotable);
  }

  of(span: Span): Place {
    const { start, end } = this.lines.rangeOf(span);
    return {
      file: relativePath(this.workingFolder, span.file) || '.',
      line: start.line + 1,
      column: start.character + 1,
      endLine: end.line + 1,
      endColumn: end.character + 1,
    };
  }

  lineOf(span: Span): Pick<Place, 'file' | 'line'> {
    const { file, line } = this.of(span);
    return { file, line };
  }

  covers(span: Span, file: string, line: number): boolean {
    return span.file === file && this.of(span).line <= line && line <= this.of(span).endLine;
  }

  /** `file:line:column`, which terminals turn into a link; only the file for an empty span at its start. */
  label(span: Span): string {
    const { file, line, column } = this.of(span);
    return span.end === 0 ? file : `${file}:${line}:${column}`;
  }
}
