import type { ConfigLookup } from '../../config/find-configs';
import { once, memoizeWeak } from '../../support/memo';
import type { SummaryLookup } from '../../topics/schema-topics';
import type { ApplicationSummary } from '../../topics/summary';
import type { BaselineLookup } from '../../workspace/git/baselines';
import type { Sources } from '../../workspace/sources';
import { SchemaAnalyser, type SchemaAnalysis } from './schema-analyser';
import { noPast, pastInGit, readAhead } from './schema-past';
import { SchemaSelection } from './schema-selection';

const analyserOf = memoizeWeak((sources: Sources) => new SchemaAnalyser(sources));

interface Request {
  readonly sources: Sources;
  readonly files: readonly string[];
  /** Those of `files` that the user has named or has open. */
  readonly named: ReadonlySet<string>;
  readonly configOf: ConfigLookup;
  /** Absent where `sources` are the baseline itself. */
  readonly baselineOf: BaselineLookup | undefined;
}

/** What the analysis of the code knows. */
interface Code {
  /** Of the applications that have just been analysed. */
  readonly summaries: readonly ApplicationSummary[];
  /** Whether readers are looked for even where no rule needs them, for the lens. */
  readonly namesReaders: boolean;
  readonly summariesOf: SummaryLookup;
}

/** Starts git on the schemas among some files, and gives the function that judges them once the code is analysed. */
export async function startSchemaCheck({ sources, files, named, configOf, baselineOf }: Request) {
  const selection = new SchemaSelection(sources, configOf, named);
  // Only its text shows whether `api-key.json` is a schema, and a search of all JSON in git is not cheap.
  const certain = files.filter((file) => !file.endsWith('.json') && selection.isDeclared(file));
  if (baselineOf) await readAhead(baselineOf, certain);

  return async (code: Code): Promise<SchemaAnalysis & { readonly judged: ReadonlySet<string> }> => {
    const analyser = analyserOf(sources);
    const catalogueOf = analyser.catalogues(selection);
    const everySummary = once(() => code.summariesOf([/^/]));
    const lookUp: SummaryLookup = (hints) =>
      hints.some(({ source }) => source === '^') ? everySummary() : code.summariesOf(hints);
    const judged = await selection.among(files, catalogueOf, code.summaries, lookUp);
    if (baselineOf && judged.length > certain.length) await readAhead(baselineOf, judged);
    const options = {
      settingsOf: (file: string) => configOf(file).schemaSettings(file),
      pastOf: baselineOf ? pastInGit(baselineOf) : () => noPast('it is the baseline'),
      // One schema needs only the applications that mention it; several share one look at them all.
      summariesOf: judged.length > 1 ? everySummary : lookUp,
      namesReaders: code.namesReaders,
    };
    return { ...(await analyser.analyse(judged, options, catalogueOf)), judged: new Set(judged) };
  };
}
