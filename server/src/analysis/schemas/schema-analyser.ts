import type { Finding } from '../../report/finding';
import { wholeFileError, type Problem } from '../../report/problem';
import { spanKey } from '../../report/span';
import { runRules } from '../../rules/rule';
import { schemaRules } from '../../rules/schema-rules';
import { dependsOnReaders } from '../../rules/schemas/missing-identity-field';
import type { ReaderCopy } from '../../rules/schemas/readers';
import { Catalogue } from '../../schemas/catalogue';
import { baseOf, gatherFacts, type SchemaFacts } from '../../schemas/facts';
import type { Entry, SchemaDocument, SchemaFormat } from '../../schemas/format';
import { formatOf, isOfFormat, type FormatFiles } from '../../schemas/formats';
import { reportOf, type SchemaReport } from '../../schemas/services/schema-report';
import type { SchemaSettings } from '../../schemas/settings';
import { hasError } from '../../schemas/source';
import { distinctBy, groupBy } from '../../support/groups';
import { getOrInsert, once } from '../../support/memo';
import { keeperOfCopy } from '../../topics/schema-copies';
import { trafficOfSchema, type SummaryLookup } from '../../topics/schema-topics';
import type { Sources } from '../../workspace/sources';
import type { Past } from './schema-past';

export interface SchemaOptions {
  settingsOf(file: string): SchemaSettings;
  pastOf(subject: SchemaDocument, format: SchemaFormat): Past | Promise<Past>;
  /** Where it is absent, nothing is said of readers. */
  readonly summariesOf?: SummaryLookup;
  /** Readers are looked for even where no rule needs them, for the lens. */
  readonly namesReaders?: boolean;
  /** For a file that nothing suggests to be a schema. */
  isBystander?(file: string): boolean;
}

export type CatalogueLookup = (kind: FormatFiles) => Promise<Catalogue>;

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

  async analyse(
    files: readonly string[],
    options: SchemaOptions,
    catalogueOf = this.catalogues(options),
  ): Promise<SchemaAnalysis> {
    const analysis: SchemaAnalysis = { schemas: [], findings: [], problems: [] };
    for (const [kind, group] of groupBy(files, formatOf)) {
      const catalogue = await catalogueOf(kind);
      for (const file of group) await this.judgeFile(file, catalogue, options, analysis);
    }
    return analysis;
  }

  /** The files of each format as they are now. */
  catalogues(options: Pick<SchemaOptions, 'isBystander'> = {}): CatalogueLookup {
    const made = new Map<FormatFiles, Promise<Catalogue>>();
    return (kind) =>
      getOrInsert(made, kind, async () => {
        const format = await kind.load();
        const files = () => this.sources.files().filter((file) => isOfFormat(kind, file));
        return new Catalogue(format, () =>
          files().map((file) => this.entryOf(file, format, options.isBystander?.(file))),
        );
      });
  }

  private entryOf(file: string, format: SchemaFormat, isBystander: boolean | undefined): Entry<SchemaDocument> {
    const read = once(() => this.documentOf(file, format) ?? format.read({ file, text: '' }));
    return {
      file,
      isBystander,
      get document() {
        return read();
      },
    };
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
        const { readers, copies, sentTypes } = await audienceOf(facts, options);
        findings.push(...runRules(schemaRules, { ...facts, readers, copies, sentTypes }));
        const services = [
          ...copies.map(({ service }) => service),
          ...readers.map(({ service, name }) => service || name),
        ];
        const namesReaders = options.namesReaders === true || baseOf(facts) !== undefined;
        into.schemas.push(
          reportOf({ ...facts, sentTypes }, provenance, namesReaders ? [...new Set(services)].sort() : []),
        );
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

/** Looking for readers means analysing code, so it is done only where the answer is of use. */
async function audienceOf(facts: SchemaFacts, options: SchemaOptions) {
  const { summariesOf } = options;
  const nobody = { readers: [], sentTypes: [] };
  const hasChanged = baseOf(facts) !== undefined;
  if (!summariesOf || facts.status === 'invalid') return { ...nobody, copies: [] };
  const needsReaders =
    hasChanged || options.namesReaders === true || facts.typeNames.length > 1 || dependsOnReaders(facts);
  return {
    ...(needsReaders ? await trafficOfSchema(facts, summariesOf) : nobody),
    copies: hasChanged ? await copiesOf(facts, options, summariesOf) : [],
  };
}

async function copiesOf(facts: SchemaFacts, options: SchemaOptions, summariesOf: SummaryLookup): Promise<ReaderCopy[]> {
  const { catalogue, format, schema } = facts;
  const namesakes = catalogue.namesakesOf(schema.document);
  // Code that loads its copy from a file need not mention the type or the topic, so no application can be left out.
  const summaries = namesakes.length > 0 ? await summariesOf([/^/]) : [];
  if (facts.settings.topic === undefined && summaries.every(({ consumers }) => consumers.length === 0)) return [];
  return namesakes.flatMap(({ file, document }) => {
    const keeper = keeperOfCopy(facts, file, options.settingsOf(file), summaries);
    const subject = keeper && (format.formerSubject ? format.formerSubject(schema.document, document) : document);
    const copy = subject && catalogue.link(subject);
    return keeper && copy && !hasError(format.problemsOf(copy)) ? { ...keeper, schema: copy } : [];
  });
}
