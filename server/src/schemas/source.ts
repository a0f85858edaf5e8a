import type { Node } from 'jsonc-parser';
import type { Span } from '../report/span';

export interface Source {
  readonly file: string;
  readonly text: string;
}

/** A stretch of a source's text. */
export interface Extent {
  readonly offset: number;
  readonly length: number;
}

/** A JSON value that stands in a file. */
export interface Written {
  readonly source: Source;
  readonly node: Node;
}

/** An error is refused by every registry, a warning by some. */
export interface SchemaProblem {
  readonly severity: 'error' | 'warning';
  readonly at: Span;
  readonly message: string;
}

/** The same thing in an earlier version and in the new one. */
export interface Pair<Part> {
  readonly before: Part;
  readonly after: Part;
}

export const hasError = (problems: readonly SchemaProblem[]): boolean => problems.some((p) => p.severity === 'error');

export const endOf = ({ offset, length }: Extent): number => offset + length;

export const spanOf = (source: Source, extent: Extent): Span => ({
  file: source.file,
  start: extent.offset,
  // The JSON parser counts one character too many for a comment that is never closed.
  end: Math.min(endOf(extent), source.text.length),
});

export const textOf = (source: Source, extent: Extent): string => source.text.slice(extent.offset, endOf(extent));

export const encloses = (outer: Extent, offset: number): boolean => outer.offset <= offset && offset < endOf(outer);
