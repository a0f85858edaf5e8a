import type { Location, Position, Range } from 'vscode-languageserver';
import type { Analysis } from '../analysis/results';
import type { Span } from '../report/span';
import type { SchemaReport } from '../schemas/services/schema-report';
import type { Lines } from '../workspace/lines';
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

  /** Undefined unless the document is open and of a kind that Oncewise reads. */
  fileOf(uri: string): string | undefined {
    return [...this.openDocuments].find(([, document]) => document.uri === uri)?.[0];
  }

  /** An Avro IDL file has one for each event in it. */
  schemasIn(file: string): SchemaReport[] {
    return this.analysis.schemas.filter((schema) => schema.file === file);
  }

  /** The one that speaks for a file: a refused one, else a changed one, else the first. */
  schemaOf(file: string): SchemaReport | undefined {
    const schemas = this.schemasIn(file);
    return schemas.find((it) => !it.accepted[it.mode]) ?? schemas.find((it) => it.status === 'changed') ?? schemas[0];
  }

  locationOf(span: Span): Location {
    return { uri: this.uriOf(span.file), range: this.lines.rangeOf(span) };
  }

  spanOf(file: string, { start, end }: Range): Span {
    const offsetOf = (position: Position): number => this.lines.documentOf(file).offsetAt(position);
    return { file, start: offsetOf(start), end: offsetOf(end) };
  }
}
