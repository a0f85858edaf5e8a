import { memoizeWeak } from '../support/memo';

/** A stretch of one file, in UTF-16 offsets into its text (byte order mark removed). `file` is absolute, with `/`. */
export interface Span {
  readonly file: string;
  readonly start: number;
  readonly end: number;
}

export interface Edit extends Span {
  readonly newText: string;
}

export const contains = (outer: Span, inner: Span): boolean =>
  outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;

export const spanKey = (span: Span): string => `${span.file}:${span.start}-${span.end}`;

function collectFiles(data: unknown, files: Set<string>): Set<string> {
  if (typeof data !== 'object' || data === null) return files;
  if ('file' in data && typeof data.file === 'string') files.add(data.file);
  else for (const part of Object.values(data)) collectFiles(part, files);
  return files;
}

/** The file of every span in some plain data. */
export const filesIn = memoizeWeak((data: object): readonly string[] => [...collectFiles(data, new Set())]);
