import type { CodeOptions, CodeReport } from '../../server/src/analysis/code/code-report';
import { Trial } from '../../server/src/analysis/fixing/trial';
import type { ConfigValues } from '../../server/src/config/schema';
import { Suppressions } from '../../server/src/config/suppressions';
import type { EditedTexts } from '../../server/src/report/edits';
import type { Finding } from '../../server/src/report/finding';
import { spanKey, type Span } from '../../server/src/report/span';
import { decidesMode } from '../../server/src/rules/precedence';
import { getOrInsert } from '../../server/src/support/memo';
import { Lines } from '../../server/src/workspace/lines';
import { analyse, applyFix, locateWasm, sourcesOf, withTexts, type Files } from './analyse';
import type { Case } from './cases';
import { faultsOfPins, pinsOf } from './pins';

const isLoud = ({ severity }: Finding) => severity === 'error' || severity === 'warning';
const modesOf = ({ verdicts }: CodeReport) =>
  verdicts
    .map(({ mode }) => mode)
    .sort()
    .join();
const count = ({ findings }: CodeReport, id: string) => findings.filter(({ rule }) => rule === id).length;

/** The report as a user sees it: with the case's own topics and calls, and without what its comments suppress. */
export async function reportOn(files: Files, options: Partial<CodeOptions> = {}): Promise<CodeReport> {
  const { topics = {}, calls = [] } = JSON.parse(files['.oncewise.json'] ?? '{}') as ConfigValues;
  const report = await analyse(files, { topics, declaredCalls: () => calls, ...options });
  const suppressions = new Suppressions(report.comments, new Lines(sourcesOf(files)));
  return { ...report, findings: report.findings.filter((finding) => !suppressions.covers(finding)) };
}

type Reporter = (files: Files) => Promise<CodeReport>;

/** A case's expectations and the trial both ask about the files after a fix. */
function remembering(): Reporter {
  const reports = new Map<string, Promise<CodeReport>>();
  return (files) => getOrInsert(reports, JSON.stringify(files), () => reportOn(files));
}

async function faultsOfFixes(
  { files, wanted }: Case,
  before: CodeReport,
  rule: string,
  reporter: Reporter,
): Promise<string[]> {
  const fixes = before.findings.find((finding) => finding.rule === rule)?.fixes ?? [];
  const faults = wanted.fixed && fixes.length === 0 ? [`no fix for ${rule}`] : [];
  for (const fix of fixes) {
    const fixed = applyFix(files, fix);
    const after = await reporter(fixed);
    const isBest = fix === fixes[0];
    const isNew = (finding: Finding) => count(before, finding.rule) === 0 && !wanted.allow?.includes(finding.rule);
    const brought = after.findings.filter(
      (finding) => isNew(finding) && (wanted.fixed && isBest ? isLoud(finding) : finding.severity === 'error'),
    );
    const own = brought.map((finding) => `brings ${finding.rule}`);
    if (count(after, rule) >= count(before, rule)) own.push(`leaves ${rule}`);
    if (isBest && wanted.fixed?.length && modesOf(after) !== wanted.fixed.toSorted().join())
      own.push(`gives ${modesOf(after)}`);
    faults.push(...own.map((fault) => `"${fix.title}" ${fault}`));
  }
  return faults;
}

/** A trial of fixes on top of a report. */
export function trialOn(files: Files, report: CodeReport, reporter: Reporter = reportOn): Trial<CodeReport> {
  const analyseEdited = (_: unknown, edited: EditedTexts) =>
    edited.size === 0 ? Promise.resolve(report) : reporter(withTexts(files, edited));
  return new Trial(sourcesOf(files), analyseEdited, locateWasm);
}

/** What the trial has against any fix that a report offers. */
async function objectionsTo(files: Files, report: CodeReport, reporter: Reporter): Promise<string[]> {
  const trial = trialOn(files, report, reporter);
  const objections: string[] = [];
  for (const finding of report.findings) {
    for await (const { fix, objection } of trial.of(finding, finding.fixes))
      if (objection) objections.push(`"${fix.title}" fails its trial: ${objection}`);
  }
  return objections;
}

/** A verdict that can lose has a finding that shows the cause, unless a comment declares or suppresses it. */
function unexplainedLosses({ verdicts, findings, comments }: CodeReport): string[] {
  const isExplained = (at: Span) =>
    findings.some((finding) => decidesMode(finding) && finding.consumers.some((each) => spanKey(each) === spanKey(at)));
  return verdicts
    .filter(({ mode, at }) => (mode === 'at-most-once' || mode === 'no-guarantee') && !isExplained(at))
    .flatMap(({ mode, reason }) => (comments.length > 0 ? [] : `${mode} has no finding: ${reason}`));
}

/** An unknown mode has a doubt, and a verdict that can lose says when. */
const ungroundedVerdicts = ({ verdicts }: CodeReport): string[] =>
  verdicts
    .filter(
      ({ mode, doubts, canLose, losesOn }) =>
        (mode === 'unknown') !== doubts.length > 0 || (canLose === true) !== losesOn.length > 0,
    )
    .map(({ label }) => `wrong doubts or occasions: ${label}`);

/** Every way in which the product differs from what a case expects. */
export async function faultsOf(given: Case, known?: CodeReport): Promise<string[]> {
  const { verdict, expect = [], allow = [], forbid = [], clean } = given.wanted;
  if (!verdict && !clean && expect.length + forbid.length === 0 && !given.pins?.length)
    return ['states no expectation'];
  const report = known ?? (await reportOn(given.files));
  const reporter = remembering();
  const expected = expect.map((entry) => entry.split('@'));
  const isStray = (finding: Finding) =>
    (clean !== undefined || expect.length > 0) &&
    isLoud(finding) &&
    !allow.includes(finding.rule) &&
    !expected.some(([rule]) => rule === finding.rule);
  const isFound = ([rule, severity]: string[]) =>
    report.findings.some((finding) => finding.rule === rule && finding.severity === (severity ?? finding.severity));
  const first = expected[0]?.[0];
  return [
    ...report.failures.map(({ cause }) => cause),
    ...(verdict && modesOf(report) !== verdict.toSorted().join()
      ? [`verdict ${modesOf(report) || 'none'}: ${report.verdicts[0]?.reason ?? ''}`]
      : []),
    ...expected.filter((entry) => !isFound(entry)).map((entry) => `missed ${entry.join('@')}`),
    ...report.findings
      .filter((finding) => forbid.includes(finding.rule) || isStray(finding))
      .map(({ rule, message }) => `false ${rule}: ${message}`),
    ...faultsOfPins(given.pins ?? [], pinsOf(report, given.files)),
    ...unexplainedLosses(report),
    ...ungroundedVerdicts(report),
    ...(first ? await faultsOfFixes(given, report, first, reporter) : []),
    ...(await objectionsTo(given.files, report, reporter)),
  ];
}
