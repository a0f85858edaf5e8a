import type { Finding } from '../../report/finding';
import { spanKey } from '../../report/span';
import type { Verdict } from '../../report/verdict';
import { distinctBy, groupBy } from '../../support/groups';
import type { ApplicationReport, Instance } from './judge-application';
import type { CodeReport } from './code-report';
import { worstFirst } from '../instances';

const groupsOf = <Item>(items: readonly Item[], keyOf: (item: Item) => string) => [...groupBy(items, keyOf).values()];

const configurationOf = ({ mode, group, topics, settings, drops }: Verdict): string =>
  JSON.stringify([mode, group, topics, drops, settings.map((each) => each.value)]);

/** What may tell instances of one name apart, best first. */
const traits: readonly ((verdict: Verdict) => string | null)[] = [
  ({ group }) => group,
  ({ topics }) => topics.join(', '),
  ({ mode }) => mode,
];

/** Subclasses that nothing builds are no callers or registrations, so the worst stands for all that share its settings. */
function withoutMilderStandIns(instances: readonly Instance[]): Verdict[] {
  const setUpOf = ({ standInEntry, verdict: { group, topics, settings } }: Instance) =>
    JSON.stringify([standInEntry && spanKey(standInEntry), group, topics, settings.map((each) => each.value)]);
  const ranked = instances.toSorted((a, b) => worstFirst(a.verdict, b.verdict));
  const worst = new Set(distinctBy(ranked, setUpOf));
  return instances.flatMap((each) => (each.standInEntry === undefined || worst.has(each) ? each.verdict : []));
}

function verdictsAtOneSite(instances: readonly Instance[]): Verdict[] {
  const distinct = distinctBy(withoutMilderStandIns(instances), configurationOf);
  const named = (verdict: Verdict) => {
    const namesakes = distinct.filter((other) => other !== verdict && other.instance === verdict.instance);
    if (namesakes.length === 0) return verdict.instance;
    const given = traits.filter((trait) => trait(verdict));
    const telling = given.find((trait) => namesakes.every((other) => trait(other) !== trait(verdict))) ?? given[0];
    return `${verdict.instance} (${telling?.(verdict)})`;
  };
  return distinct.map((verdict) => ({ ...verdict, instance: distinct.length > 1 ? named(verdict) : null }));
}

/** Code that several applications or callers share is reported once. */
export function mergeReports(
  reports: readonly ApplicationReport[],
): Pick<CodeReport, 'verdicts' | 'findings' | 'explanations'> {
  const sites = groupsOf(
    reports.flatMap((report) => report.instances),
    ({ verdict }) => spanKey(verdict.at),
  ).map((instances) => {
    const real = instances.filter((instance) => !instance.isSpeculative);
    const built = instances.filter((instance) => instance.isBuilt);
    // A package that only imports the loop's, such as one of test helpers, gives it no handler.
    const working = built.filter((instance) => instance.hasWork);
    return [real, working, built].find((some) => some.length > 0) ?? instances;
  });
  const all = [...sites.flat(), ...reports].flatMap((each) => each.findings);
  const findings = groupsOf(all, ({ rule, at }) => `${rule} ${spanKey(at)}`).map((same): Finding => {
    const loudest =
      same.find(({ severity }) => severity === 'error') ??
      same.find(({ severity }) => severity === 'warning') ??
      same[0];
    const consumers = distinctBy(
      same.flatMap((finding) => finding.consumers),
      spanKey,
    );
    return { ...loudest, consumers };
  });
  const explanations = distinctBy(
    reports.flatMap((report) => report.explanations),
    ({ at }) => spanKey(at),
  );
  return { verdicts: sites.flatMap(verdictsAtOneSite), findings, explanations };
}
