import { insertionsOf, overlap, spanAfter } from '../../report/edits';
import type { Finding, Fix } from '../../report/finding';
import type { Edit, Span } from '../../report/span';
import { modes, type Verdict } from '../../report/verdict';
import { groupInstances } from '../instances';

/** What the analyses before and after an edit have against it. */

export interface Outcome {
  readonly verdicts: readonly Verdict[];
  readonly findings: readonly Finding[];
}

/** The finding that a fix is for, or the loop that a refactoring is offered on. */
export type Subject = Pick<Finding, 'at' | 'consumers'> & Partial<Pick<Finding, 'rule'>>;

const isWorse = (after: Verdict, before: Verdict): boolean =>
  modes.indexOf(after.mode) < modes.indexOf(before.mode) || (before.canLose === false && after.canLose === true);

const untrackedIn = (instances: readonly Verdict[]): number =>
  instances.filter(({ mode }) => mode === 'untracked').length;

/** A finding counts as the same if it lies where the old one did, or in text that the fix has moved or written. */
function remains({ rule, at }: Subject, edits: readonly Edit[], before: Outcome, after: Outcome): boolean {
  const ofRule = ({ findings }: Outcome) => findings.filter((finding) => finding.rule === rule).map(({ at }) => at);
  const others = ofRule(before)
    .filter((other) => other.file !== at.file || other.start !== at.start)
    .map((other) => spanAfter(other, edits));
  const isOther = (place: Span) => others.some(({ file, start }) => file === place.file && start === place.start);
  const touched = [spanAfter(at, edits), ...insertionsOf(edits)];
  return ofRule(after).some((place) => !isOther(place) && touched.some((each) => overlap(each, place)));
}

function newErrorIn(before: Outcome, after: Outcome): string | undefined {
  const errorsOf = ({ findings }: Outcome, rule: string) =>
    findings.filter((finding) => finding.rule === rule && finding.severity === 'error').length;
  return after.findings.find(({ rule }) => errorsOf(after, rule) > errorsOf(before, rule))?.rule;
}

function harmToConsumers(
  { promises, kind }: Fix,
  subject: Subject,
  before: Outcome,
  after: Outcome,
): string | undefined {
  // No fix reorders consumers, and both lists are in the order of the code.
  const [old, now] = [groupInstances(before.verdicts), groupInstances(after.verdicts)];
  if (old.length !== now.length) return 'the consumers are not the same ones';
  const workOf = (instances: readonly Verdict[]) => Math.max(...instances.map(({ workSites = 0 }) => workSites));
  for (const [index, instances] of old.entries()) {
    const [[was], edited = instances] = [instances, now[index]];
    const [{ mode }] = edited;
    if (isWorse(edited[0], was)) return `a consumer becomes ${edited[0].label}`;
    // Auto commit may be turned off in a factory that another consumer counts on too.
    if (untrackedIn(edited) > untrackedIn(instances)) return 'a consumer no longer commits';
    // Marking a step as best-effort takes it out of the work, and it still runs.
    if (kind !== 'acceptance' && workOf(edited) < workOf(instances)) return 'some of the work no longer runs';
    if (promises && mode !== promises && overlap(was.at, subject.at)) return `the consumer is still ${mode}`;
  }
  return undefined;
}

/** Undefined if there is nothing against the fix. */
export function objectionTo(fix: Fix, subject: Subject, before: Outcome, after: Outcome): string | undefined {
  if (remains(subject, fix.edits, before, after)) return 'the finding remains';
  const error = newErrorIn(before, after);
  return error ? `it brings ${error}` : harmToConsumers(fix, subject, before, after);
}
