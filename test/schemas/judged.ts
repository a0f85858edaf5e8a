import type { Finding, Fix } from '../../server/src/report/finding';
import { runRules } from '../../server/src/rules/rule';
import { schemaRules } from '../../server/src/rules/schema-rules';
import type { ReaderCopy } from '../../server/src/rules/schemas/readers';
import { avro } from '../../server/src/schemas/avro/format';
import type { Schema as AvroSchema } from '../../server/src/schemas/avro/model';
import { Catalogue } from '../../server/src/schemas/catalogue';
import { gatherFacts } from '../../server/src/schemas/facts';
import type { LinkedSchema, SchemaFormat } from '../../server/src/schemas/format';
import { History, noLineage } from '../../server/src/schemas/history';
import { reportOf, type SchemaReport } from '../../server/src/schemas/services/schema-report';
import type { SchemaSettings } from '../../server/src/schemas/settings';

export const mainFile = '/shop/order.avsc';

/** The text of `mainFile`, or several files by path, of which the first is the one that is judged. */
export type State = string | Readonly<Record<string, string>>;

export interface Judged<Schema extends LinkedSchema = AvroSchema> {
  readonly report: SchemaReport<Schema>;
  readonly findings: readonly Finding[];
  /** The errors and warnings, by rule. */
  readonly faults: readonly string[];
  of(rule: string): Finding[];
  /** The text under a finding. */
  under(finding: Finding | undefined): string;
  fixedWith(fix: Fix | undefined): Judged<Schema>;
}

type Files = Readonly<Record<string, string>>;

const sourcesOf = (files: Files) => Object.entries(files).map(([file, text]) => ({ file, text }));

/** Gives a function that judges the last state against those before it, without git. A lone text is that of `file`. */
export function judgeIn<Schema extends LinkedSchema>(format: SchemaFormat<Schema>, file: string) {
  return function judge(
    states: readonly State[],
    settings: SchemaSettings = {},
    copies: readonly ReaderCopy[] = [],
  ): Judged<Schema> {
    const all = states.map((state) => (typeof state === 'string' ? { [file]: state } : state));
    const [past, now] = [all.slice(0, -1), all.at(-1) ?? {}];
    const entries = sourcesOf(now).map((source) => ({ file: source.file, document: format.read(source) }));
    const whole = entries[0]?.document;
    if (!whole) throw new Error('There is no file to judge.');
    const document = format.subjectsOf?.(whole)[0] ?? whole;
    const steps = past.map((files, index) => ({ label: `c${index + 1}`, changes: sourcesOf(files) }));
    const lineage = new History(format, steps).lineage(document) ?? noLineage;
    const facts = gatherFacts(document, lineage, settings, new Catalogue(format, () => entries));
    const findings = runRules(schemaRules, { ...facts, copies });
    return {
      report: reportOf(facts, { against: 'main', isShallow: false }),
      findings,
      faults: findings.filter(({ severity }) => severity === 'error' || severity === 'warning').map(({ rule }) => rule),
      of: (rule) => findings.filter((finding) => finding.rule === rule),
      under: (finding) => document.source.text.slice(finding?.at.start, finding?.at.end ?? 0),
      fixedWith: (fix) => judge([...past, applied(now, fix)], settings, copies),
    };
  };
}

export const judged = judgeIn(avro, mainFile);

function applied(state: Files, fix: Fix | undefined): Files {
  if (!fix) throw new Error('There is no such fix.');
  const files = { ...state };
  for (const { file, start, end, newText } of fix.edits.toReversed().sort((a, b) => b.start - a.start)) {
    const text = files[file] ?? '';
    files[file] = text.slice(0, start) + newText + text.slice(end);
  }
  return files;
}

export const textOf = ({ report }: Judged<LinkedSchema>): string => report.schema.document.source.text;

export const field = (name: string, type: unknown = 'string', rest: object = {}): object => ({ name, type, ...rest });

export const optional = (name: string, type: unknown = 'string'): object =>
  field(name, ['null', type], { default: null });

export const enumOf = (symbols: string[], rest: object = {}): object => ({
  type: 'enum',
  name: 'State',
  symbols,
  ...rest,
});

export const record = (fields: readonly object[], rest: object = {}): string =>
  JSON.stringify({ type: 'record', name: 'OrderPlaced', namespace: 'shop', fields, ...rest }, null, 2);

/** A record with an identity and these fields. */
export const event = (...fields: object[]): string => record([field('event_id'), ...fields]);

/** Every fix of every finding has to leave a schema that parses, with fewer findings of that rule. */
export function unsoundFixes(result: Judged<LinkedSchema>): string[] {
  return result.findings.flatMap(({ rule, fixes }) =>
    fixes.flatMap((fix) => {
      const fixed = result.fixedWith(fix);
      const isSound = fixed.report.status !== 'invalid' && fixed.of(rule).length < result.of(rule).length;
      return isSound ? [] : `${fix.title}: ${textOf(fixed)}`;
    }),
  );
}

/** The modes among BACKWARD and FORWARD that accept it, then the rule of each finding but a missing identity. */
export function outcomeOf({ report, findings }: Judged<LinkedSchema>): string {
  const rules = findings
    .map(({ rule }) => rule)
    .filter((rule) => !['missing-identity-field', 'incomplete-envelope'].includes(rule));
  return [(report.accepted.BACKWARD ? 'B' : '-') + (report.accepted.FORWARD ? 'F' : '-'), ...rules].join(' ');
}
