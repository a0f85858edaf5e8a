import picocolors from 'picocolors';
import { merge } from '../analysis/results';
import { SchemaAnalyser } from '../analysis/schemas/schema-analyser';
import { withConfiguredSeverity } from '../config/config';
import { findConfigs } from '../config/find-configs';
import type { SchemaDocument, SchemaFormat } from '../schemas/format';
import { formatOf, formatsOfVersions } from '../schemas/formats';
import { lineageOf } from '../schemas/history';
import type { CompatibilityMode } from '../schemas/settings';
import { isSchemaFile } from '../workspace/file-kinds';
import { Lines } from '../workspace/lines';
import { resolvePath } from '../workspace/paths';
import { Workspace } from '../workspace/workspace';
import { conclude } from './conclude';
import { formatJson } from './formats/json';
import { formatComparison } from './formats/pretty';
import { Places } from './places';
import { UsageError } from './terminal';

export const compatFormats = { pretty: formatComparison, json: formatJson };

export interface CompatOptions {
  readonly format: keyof typeof compatFormats;
  readonly mode?: CompatibilityMode;
}

/** No other file is searched: one is read only where a schema names it. */
const onlyByName = { isBystander: (file: string) => !isSchemaFile(file) };

async function inputsOf(names: readonly string[], workspace: Workspace) {
  const versions = names.map((label) => {
    const file = resolvePath(label);
    const text = workspace.texts.read(file);
    const sources = text === undefined ? undefined : workspace.select([file]).batches[0]?.sources;
    if (text === undefined || !sources)
      throw new UsageError(`Cannot read "${label}": ${workspace.texts.failureOf(file)}.`);
    return { label, file, text, sources, analyser: new SchemaAnalyser(sources) };
  });
  const kinds = formatsOfVersions(versions);
  return Promise.all(
    versions.map(async (version, index) => {
      const { file, text, analyser } = version;
      const catalogue = await analyser.catalogues(onlyByName)(kinds[index] ?? formatOf(file));
      const { format } = catalogue;
      return {
        ...version,
        catalogue,
        format,
        schema: catalogue.link(analyser.documentOf(file, format) ?? format.read({ file, text })),
      };
    }),
  );
}

/** Judges the last file against those before it. Named types resolve in each file's own project, as it is now. */
export async function compat(names: readonly string[], options: CompatOptions): Promise<number> {
  const workingFolder = resolvePath('.');
  const workspace = new Workspace([workingFolder]);
  const places = new Places(new Lines(workspace.texts), workingFolder);

  const inputs = await inputsOf(names, workspace);
  const candidate = inputs.pop();
  if (!candidate || inputs.length === 0) throw new UsageError('Name at least two schema files, oldest first.');
  const fault = inputs
    .flatMap(({ format, schema }) => format.problemsOf(schema))
    .find(({ severity }) => severity === 'error');
  if (fault) throw new UsageError(`An earlier version does not parse. ${places.label(fault.at)}: ${fault.message}`);

  const { file, sources, analyser } = candidate;
  const config = findConfigs(sources.files(), workspace.texts)(file);
  const settings = config.schemaSettings(file);
  const statesOf = (subject: SchemaDocument, ownFormat: SchemaFormat) =>
    inputs.flatMap(({ label, format, schema, catalogue }) => {
      if (format !== ownFormat || !format.formerSubject) return { label, format, schema };
      const former = format.formerSubject(subject, schema.document);
      return former ? { label, format, schema: catalogue.link(former) } : [];
    });
  const { schemas, findings, problems } = await analyser.analyse(
    [file],
    {
      settingsOf: () => ({ ...settings, compatibility: options.mode ?? settings.compatibility }),
      pastOf: (subject, format) => ({
        lineage: lineageOf(statesOf(subject, format)),
        provenance: { against: inputs.at(-1)?.label ?? '', isShallow: false },
      }),
    },
    () => Promise.resolve(candidate.catalogue),
  );
  const analysis = merge([
    {
      checked: [file],
      schemas,
      findings: findings.flatMap((finding) => withConfiguredSeverity(finding, config)),
      problems: [...config.problems, ...problems],
    },
  ]);
  process.stdout.write(compatFormats[options.format](analysis, places, picocolors));
  return conclude(analysis, places, ['error']);
}
