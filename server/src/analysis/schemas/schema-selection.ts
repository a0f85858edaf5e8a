import type { ConfigLookup } from '../../config/find-configs';
import { Catalogue } from '../../schemas/catalogue';
import { stemOf, topicInName } from '../../schemas/file-names';
import type { Entry, SchemaDocument, SchemaFormat } from '../../schemas/format';
import { formatOf } from '../../schemas/formats';
import { lettersOf } from '../../schemas/names';
import { groupBy } from '../../support/groups';
import { locationsOf, mentionOf, type SummaryLookup } from '../../topics/schema-topics';
import type { ApplicationSummary } from '../../topics/summary';
import { isSchemaFile, mayBeSchemaFile } from '../../workspace/file-kinds';
import type { Sources } from '../../workspace/sources';
import type { CatalogueLookup } from './schema-analyser';

/** Past this many files, one look at every application is cheaper than a search for those that mention their types. */
const FEW = 20;

/**
 * Tells the Protobuf and JSON files that travel over Kafka from gRPC services, settings and data. One does if the
 * configuration or its name says so, if a client sends or reads its type, or if such a file uses its types.
 */
export class SchemaSelection {
  /** The types that applications which are analysed anyway are seen to carry. */
  private readonly knownTypes = new Set<string>();

  constructor(
    private readonly sources: Sources,
    private readonly configOf: ConfigLookup,
    /** The files that the user has named or has open. */
    private readonly named: ReadonlySet<string>,
  ) {}

  /** Whether it is a schema by its name or by the configuration, unless its text is that of something else. */
  isDeclared(file: string): boolean {
    return (
      isSchemaFile(file) ||
      (mayBeSchemaFile(file) && (topicInName(file) !== undefined || this.configOf(file).namesSchema(file)))
    );
  }

  /** A repository holds much JSON, some of it large, so only what may well be a schema is opened. */
  readonly isBystander = (file: string): boolean => {
    if (!file.endsWith('.json') || this.isDeclared(file)) return false;
    const isSuggested = /schema[^/]*(?:\/[^/]+){0,2}$/i.test(file) || this.knownTypes.has(lettersOf(stemOf(file)));
    return !mayBeSchemaFile(file) || !(isSuggested || this.named.has(file));
  };

  async among(
    files: readonly string[],
    catalogueOf: CatalogueLookup,
    known: readonly ApplicationSummary[],
    summariesOf: SummaryLookup,
  ): Promise<string[]> {
    for (const { name } of known.flatMap(({ carried }) => carried)) this.knownTypes.add(lettersOf(name));
    const selected = new Set(files.filter(isSchemaFile));
    const candidates = files.filter((file) => mayBeSchemaFile(file) && !this.isBystander(file));
    for (const [kind, group] of groupBy(candidates, formatOf)) {
      const catalogue = await catalogueOf(kind);
      const { format } = catalogue;
      // A declared file that cannot be read is selected, so that the user hears of it.
      const isSchema = (entry: Entry<SchemaDocument>) =>
        this.sources.read(entry.file) === undefined
          ? this.isDeclared(entry.file)
          : (format.isSchema?.(entry.document) ?? true);
      const wanted = new Set(group);
      const entries = catalogue.entries().filter((entry) => wanted.has(entry.file) && isSchema(entry));
      const open = entries.filter(({ file }) => !this.isDeclared(file));
      const travelling = open.length > 0 ? await this.travelling(open, catalogue, summariesOf) : new Set();
      for (const { file } of entries) if (this.isDeclared(file) || travelling.has(file)) selected.add(file);
    }
    return files.filter((file) => selected.has(file));
  }

  /** Files whose types are carried, on their own or inside those of a schema. */
  private async travelling(
    open: readonly Entry<SchemaDocument>[],
    catalogue: Catalogue,
    summariesOf: SummaryLookup,
  ): Promise<Set<string>> {
    const { format } = catalogue;
    const pool = catalogue.entries().filter(({ isBystander }) => !isBystander);
    const suspects = open.length > FEW ? pool : this.withUsers(open, pool, format);
    const overviewOf = ({ document }: Entry<SchemaDocument>) => format.overviewOf(catalogue.link(document));
    const hints = suspects.length > FEW ? [/^/] : suspects.flatMap((it) => overviewOf(it).typeNames).map(mentionOf);
    const summaries = hints.length > 0 ? await summariesOf(hints) : [];
    const names = [...new Set(summaries.flatMap(({ carried }) => carried.map(({ name }) => name)))];
    // A text search spares most files from being parsed.
    const mayBeCarried = ({ file }: Entry<SchemaDocument>) =>
      names.some((name) => file.endsWith('.json') || this.sources.read(file)?.includes(name));
    const isCarried = (entry: Entry<SchemaDocument>) =>
      mayBeCarried(entry) &&
      summaries.some((summary) => locationsOf(summary, { ...overviewOf(entry), file: entry.file }).length > 0);
    const schemas = suspects.filter(
      (entry) => (this.isDeclared(entry.file) || isCarried(entry)) && (format.isSchema?.(entry.document) ?? true),
    );
    return new Set(schemas.flatMap((entry) => [entry.file, ...(overviewOf(entry).usedFiles ?? [])]));
  }

  /** These files, and those that name one of them, directly or not. */
  private withUsers(
    start: readonly Entry<SchemaDocument>[],
    pool: readonly Entry<SchemaDocument>[],
    format: SchemaFormat,
  ) {
    const found = new Set(start);
    for (const entry of found) {
      if (found.size > FEW) return pool;
      const [key = ''] = format.keysOf(entry);
      for (const user of pool)
        if (this.sources.read(user.file)?.includes(key) && format.wantsOf(user.document).includes(key)) found.add(user);
    }
    return [...found];
  }
}
