import type { Finding } from '../report/finding';
import { wholeFileError, type Problem } from '../report/problem';
import { spanKey } from '../report/span';
import { runRules } from '../rules/rule';
import { schemaRules } from '../rules/schema-rules';
import { dependsOnReaders, type ReadSchemaFacts } from '../rules/schemas/missing-identity-field';
import { Catalogue } from '../schemas/catalogue';
import { gatherFacts, type SchemaFacts } from '../schemas/facts';
import type { Entry, SchemaDocument, SchemaFormat } from '../schemas/format';
import { formatOf, isOfFormat, type FormatFiles } from '../schemas/formats';
import { reportOf, type SchemaReport } from '../schemas/services/schema-report';
import type { SchemaSettings } from '../schemas/settings';
import { distinctBy, groupBy } from '../support/groups';
import { once } from '../support/memo';
import type { ConsumerSummary } from '../topics/summary';
import type { Sources } from '../workspace/sources';
import type { Past } from './schema-past';

export interface SchemaOptions {
  settingsOf(file: string): SchemaSettings;
  pastOf(subject: SchemaDocument, format: SchemaFormat): Past | Promise<Past>;
  readersOf?(facts: SchemaFacts): Promise<readonly ConsumerSummary[]>;
}

export interface SchemaAnalysis {
  readonly schemas: SchemaReport[];
  /** Before configured severities. */
  readonly findings: Finding[];
  readonly problems: Problem[];
}

/** Judges schema files against their past. It parses a file again only when its text has changed. */
export class SchemaAnalyser {
  private readonly documents = new Map<string, SchemaDocument>();

  constructor(private readonly sources: Sources) {}

  async analyse(files: readonly string[], options: SchemaOptions): Promise<SchemaAnalysis> {
    const analysis: SchemaAnalysis = { schemas: [], findings: [], problems: [] };
    for (const [kind, group] of groupBy(files, formatOf)) {
      const catalogue = await this.catalogue(kind);
      for (const file of group) await this.judgeFile(file, catalogue, options, analysis);
    }
    return analysis;
  }

  /** The files of one format as they are now. */
  async catalogue(kind: FormatFiles): Promise<Catalogue> {
    const format = await kind.load();
    const entryOf = (file: string): Entry<SchemaDocument> => {
      const read = once(() => this.documentOf(file, format) ?? format.read({ file, text: '' }));
      return {
        file,
        get document() {
          return read();
        },
      };
    };
    return new Catalogue(format, () =>
      this.sources
        .files()
        .filter((file) => isOfFormat(kind, file))
        .map(entryOf),
    );
  }

  documentOf(file: string, format: SchemaFormat): SchemaDocument | undefined {
    const text = this.sources.read(file);
    if (text === undefined) return undefined;
    const known = this.documents.get(file);
    const document = known?.source.text === text ? known : format.read({ file, text });
    this.documents.set(file, document);
    return document;
  }

  private async judgeFile(file: string, catalogue: Catalogue, options: SchemaOptions, into: SchemaAnalysis) {
    const { format } = catalogue;
    const document = this.documentOf(file, format);
    if (!document) return;
    try {
      const findings: Finding[] = [];
      for (const subject of format.subjectsOf?.(document) ?? [document]) {
        const { lineage, provenance } = await options.pastOf(subject, format);
        const facts = gatherFacts(subject, lineage, options.settingsOf(file), catalogue);
        const readers = dependsOnReaders(facts) ? await options.readersOf?.(facts) : undefined;
        findings.push(...runRules<ReadSchemaFacts>(schemaRules, { ...facts, readers }));
        into.schemas.push(reportOf(facts, provenance));
      }
      // The subjects of one file share its problems, and may share types.
      into.findings.push(...distinctBy(findings, ({ at, message }) => spanKey(at) + message));
    } catch (error) {
      // Nesting within a file is limited, but a chain of named types is not.
      if (!(error instanceof RangeError)) throw error;
      into.problems.push(wholeFileError(file, 'Not checked: its types are nested too deeply.'));
    }
  }
}
