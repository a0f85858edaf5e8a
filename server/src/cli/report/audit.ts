import type { Analysis } from '../../analysis/results';
import { runnersAmong, serviceOf, type Runner } from '../../analysis/services';
import { severities, type Finding } from '../../report/finding';
import { spanKey, type Span } from '../../report/span';
import { isLosing, unanalysedLabel, type Mode, type Verdict } from '../../report/verdict';
import { groupBy } from '../../support/groups';
import { getOrInsert } from '../../support/memo';
import { findCodeOwners } from '../../workspace/code-owners';
import { folderOf, isWithin, nameOf, relativePath } from '../../workspace/paths';
import { notJudgedIn } from '../formats/not-judged';
import type { Places } from '../places';
import { repositoryOf } from '../repository';

/** What `oncewise report` says, before it is written as a page or as a table. */

/** Worst first. Every process ends some day, so a loss on a crash needs no bad luck with the data. */
export const risks = ['crash', 'loses', 'drops', 'unknown', 'untracked', 'keeps'] as const;

export type Risk = (typeof risks)[number];

export const riskNames: Record<Risk, string> = {
  crash: 'Loses on a crash',
  loses: 'Loses on a failure or a stop',
  drops: 'Drops some records',
  unknown: 'Not known',
  untracked: 'No offsets in Kafka',
  keeps: 'Loses nothing',
};

export interface Location {
  /** Empty outside git. */
  readonly repository: string;
  /** From the top of its repository; outside git, from the working folder. */
  readonly file: string;
  readonly line: number;
}

/** One consumer in one service. */
export interface Row extends Location {
  readonly risk: Risk;
  readonly service: string;
  readonly owners: readonly string[];
  readonly name: string;
  readonly client: string;
  readonly mode: Mode | 'not-analysed';
  readonly label: string;
  /** Undefined for a consumer that was not analysed. */
  readonly verdict?: Verdict;
  /** Gravest first, without hints. */
  readonly findings: readonly (Location & Pick<Finding, 'rule' | 'severity' | 'message'>)[];
}

export interface Audit {
  readonly repositories: readonly string[];
  readonly checkedFiles: number;
  readonly isComplete: boolean;
  /** Worst first. */
  readonly rows: readonly Row[];
  readonly notRead: readonly (Location & { readonly message: string })[];
  repositoryOf(this: void, file: string): string;
}

function riskOf({ mode, losesOn, drops }: Verdict): Risk {
  if (isLosing(mode)) return losesOn.includes('crash') ? 'crash' : 'loses';
  if (mode === 'unknown' || mode === 'untracked') return mode;
  return drops.length > 0 ? 'drops' : 'keeps';
}

export const isDeclared = ({ verdict }: Row): boolean => verdict !== undefined && verdict.declared === verdict.mode;

const sortKeyOf = ({ repository, service, file }: Row): string => `${repository} ${service} ${file}`;

/** Within a risk, a loss that was chosen comes after one that was not. */
const worstFirst = (a: Row, b: Row): number =>
  risks.indexOf(a.risk) - risks.indexOf(b.risk) ||
  Number(isDeclared(a)) - Number(isDeclared(b)) ||
  sortKeyOf(a).localeCompare(sortKeyOf(b), 'en') ||
  a.line - b.line;

function locatorFor(checked: readonly string[], places: Places) {
  const roots = new Map<string, string | undefined>();
  const rootOf = (file: string) => getOrInsert(roots, folderOf(file), repositoryOf);
  const all = [...new Set(checked.flatMap((file) => rootOf(file) ?? []))];
  // Two clones may have the same name.
  const nameOfRoot = (root: string) =>
    all.some((other) => other !== root && nameOf(other) === nameOf(root))
      ? relativePath(places.workingFolder, root) || nameOf(root)
      : nameOf(root);
  const repository = (file: string, root = rootOf(file)) => (root === undefined ? '' : nameOfRoot(root));
  const locate = (at: Span): Location => ({
    repository: repository(at.file),
    file: relativePath(rootOf(at.file) ?? places.workingFolder, at.file),
    line: places.of(at).line,
  });
  return { repositories: all.map(nameOfRoot).sort(), repository, locate };
}

export function auditOf(analysis: Analysis, places: Places): Audit {
  const { checked, summaries, problems } = analysis;
  const { repositories, repository, locate } = locatorFor(checked, places);
  const [runnersOf, ownersOf] = [runnersAmong(summaries), findCodeOwners()];
  const claims = severities
    .flatMap((grade) => analysis.findings.filter(({ severity }) => severity === grade && grade !== 'hint'))
    .flatMap((finding) => finding.consumers.map((consumer) => ({ finding, consumer })));
  const findingsAt = groupBy(claims, ({ consumer }) => spanKey(consumer));
  const about = (at: Span, { service, home, name }: Runner) => ({
    ...locate(at),
    service,
    name,
    owners: ownersOf(home),
  });

  const judged = analysis.verdicts.flatMap((verdict) => {
    const { at, client, mode, label } = verdict;
    const findings = (findingsAt.get(spanKey(at)) ?? []).map(({ finding }) => ({ ...finding, ...locate(finding.at) }));
    const risk = riskOf(verdict);
    return runnersOf(verdict).map((runner): Row => ({
      ...about(at, runner),
      risk,
      client,
      mode,
      label,
      verdict,
      findings,
    }));
  });
  const innermostFirst = summaries.toSorted((a, b) => b.folder.length - a.folder.length);
  const unjudged = analysis.unanalysed.map(({ at, framework }): Row => {
    const summary = innermostFirst.find(({ folder, files }) => isWithin(folder, at.file) && files.includes(at.file));
    return {
      ...about(at, { service: serviceOf(summary, at), home: at.file, name: nameOf(at.file) }),
      ...{ risk: 'unknown', client: framework, mode: 'not-analysed', label: unanalysedLabel(framework), findings: [] },
    };
  });
  return {
    repositories,
    repositoryOf: (file) => repository(file),
    checkedFiles: checked.length,
    isComplete: problems.every(({ severity }) => severity !== 'error'),
    rows: [...judged, ...unjudged].sort(worstFirst),
    notRead: [...problems, ...notJudgedIn(analysis)].map(({ at, message }) => ({ ...locate(at), message })),
  };
}
