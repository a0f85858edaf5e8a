import type { Position } from 'vscode-languageserver';
import type { SchemaReport } from '../schemas/services/schema-report';
import { schemaCompletions, schemaDefinition, schemaSymbols } from './schema-language';
import { schemaMenuOf } from './schema-menu';
import { schemaHover, schemaLens } from './schema-presentation';
import type { Snapshot } from './snapshot';

/** What the editor can ask about a schema. The thread that holds the schema's report answers. */

interface Host {
  configFileOf(this: void, file: string): string;
  /** Whether a click on the lens opens the menu. */
  readonly isClickable: boolean;
}

interface Context extends Host {
  /** An Avro IDL file has one for each event in it. */
  readonly reports: readonly SchemaReport[];
  /** The one that speaks for the file: a refused one, else a changed one, else the first. */
  readonly report: SchemaReport;
  readonly position: Position;
  readonly snapshot: Snapshot;
}

const answers = {
  lenses: ({ reports, snapshot, isClickable }: Context) => reports.map((it) => schemaLens(it, snapshot, isClickable)),
  hover({ reports, report, position, snapshot }: Context) {
    const point = snapshot.spanOf(report.file, { start: position, end: position });
    return [...new Set(reports.flatMap((it) => schemaHover(it, point)))];
  },
  completions: ({ report, position, snapshot }: Context) => schemaCompletions(report, position, snapshot),
  definition: ({ report, position, snapshot }: Context) => schemaDefinition(report, position, snapshot),
  symbols: ({ report, snapshot }: Context) => schemaSymbols(report, snapshot),
  menu: ({ report, configFileOf, snapshot }: Context) => schemaMenuOf(report, configFileOf(report.file), snapshot),
};

export type SchemaTopic = keyof typeof answers;

export type SchemaAnswer<Topic extends SchemaTopic> = ReturnType<(typeof answers)[Topic]> | null;

export interface SchemaQuestion {
  readonly topic: SchemaTopic;
  readonly file: string;
  readonly position?: Position;
}

export function answerAboutSchema(question: SchemaQuestion, snapshot: Snapshot, host: Host): SchemaAnswer<SchemaTopic> {
  const { topic, file, position = { line: 0, character: 0 } } = question;
  const reports = snapshot.analysis.schemas.filter((schema) => schema.file === file);
  const report =
    reports.find((it) => !it.accepted[it.mode]) ?? reports.find((it) => it.status === 'changed') ?? reports[0];
  return report ? answers[topic]({ ...host, reports, report, position, snapshot }) : null;
}
