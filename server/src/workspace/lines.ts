import { TextDocument, type Range } from 'vscode-languageserver-textdocument';
import type { Span } from '../report/span';
import { getOrInsert } from '../support/memo';
import type { Sources } from './sources';

/** Turns offsets into lines and columns, both from 0. It keeps the texts it has seen, so make one per analysis. */
export class Lines {
  private readonly documents = new Map<string, TextDocument>();

  constructor(private readonly texts: Pick<Sources, 'read'>) {}

  documentOf(file: string): TextDocument {
    return getOrInsert(this.documents, file, () => TextDocument.create(file, '', 0, this.texts.read(file) ?? ''));
  }

  rangeOf({ file, start, end }: Span): Range {
    const document = this.documentOf(file);
    return { start: document.positionAt(start), end: document.positionAt(end) };
  }

  lineOf(file: string, offset: number): number {
    return this.documentOf(file).positionAt(offset).line;
  }

  /** Without its line end. */
  textOfLine(file: string, line: number): string {
    const range = { start: { line, character: 0 }, end: { line: line + 1, character: 0 } };
    return this.documentOf(file)
      .getText(range)
      .replace(/\r?\n$|\r$/, '');
  }
}
