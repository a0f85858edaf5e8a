import type { Location, Position, Range } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Analysis } from '../analysis/results';
import { shiftBetween } from '../queries/shifts';
import type { Span } from '../report/span';
import { Lines } from '../workspace/lines';
import { uriOfPath } from './uris';

export interface OpenDocument {
  readonly uri: string;
  readonly version: number;
}

/** An analysis, with the texts and document versions that its offsets refer to. */
export class Snapshot {
  constructor(
    readonly analysis: Analysis,
    readonly lines: Lines,
    private readonly openDocuments: ReadonlyMap<string, OpenDocument>,
  ) {}

  /** An open file keeps the editor's own spelling of its URI. */
  uriOf(file: string): string {
    return this.openDocuments.get(file)?.uri ?? uriOfPath(file);
  }

  versionOf(file: string): number | undefined {
    return this.openDocuments.get(file)?.version;
  }

  locationOf(span: Span): Location {
    return { uri: this.uriOf(span.file), range: this.lines.rangeOf(span) };
  }

  spanOf(file: string, { start, end }: Range): Span {
    const offsetOf = (position: Position): number => this.lines.documentOf(file).offsetAt(position);
    return { file, start: offsetOf(start), end: offsetOf(end) };
  }
}

/** A snapshot as plain data, which can pass from one thread to another. */
export interface SnapshotData {
  /** Without the reports of schemas. */
  readonly analysis: Analysis;
  /** Of every file that the analysis names. */
  readonly texts: ReadonlyMap<string, string | undefined>;
  readonly documents: ReadonlyMap<string, OpenDocument>;
  readonly schemaFiles: ReadonlySet<string>;
  /** For each file with a doubt or a wrapper that a configuration can settle, that configuration or the place for a new one. */
  readonly configFiles: ReadonlyMap<string, string>;
}

/** It has its own texts, so it can still answer after an edit. */
export class ReceivedSnapshot extends Snapshot {
  constructor(readonly data: SnapshotData) {
    super(data.analysis, new Lines({ read: (file) => data.texts.get(file) }), data.documents);
  }

  /** Where a range of a document, as it is now, was when it was analysed. Undefined within text that is new. */
  formerSpanOf(file: string, document: TextDocument, range: Range): Span | undefined {
    const { start, end, growth } = shiftBetween(this.lines.documentOf(file).getText(), document.getText());
    const [from, to] = [range.start, range.end].map((position) => {
      const offset = document.offsetAt(position);
      return offset <= start ? offset : offset >= end + growth ? offset - growth : undefined;
    });
    return from === undefined || to === undefined ? undefined : { file, start: from, end: to };
  }
}
