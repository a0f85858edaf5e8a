import { settingsComments } from '../config/settings-comments';
import { Suppressions } from '../config/suppressions';
import type { DirectiveComment } from '../report/directive';
import type { Finding } from '../report/finding';
import type { Problem } from '../report/problem';
import { spanKey } from '../report/span';
import { groupBy } from '../support/groups';
import { Lines } from '../workspace/lines';
import type { Sources } from '../workspace/sources';

/** From all that the rules found to what the user reads. */

const MAX_OF_ONE_RULE = 3;

const isLoud = ({ severity }: Finding): boolean => severity === 'error' || severity === 'warning';

/** Keeps, for each consumer, the three errors and warnings of a rule that are nearest its loop. The last lists the rest. */
export function nearestOfEachRule(findings: readonly Finding[]): Finding[] {
  const claims = findings
    .filter(isLoud)
    .toSorted((a, b) => (a.depth ?? 0) - (b.depth ?? 0))
    .flatMap((finding) => finding.consumers.map((consumer) => ({ finding, consumer })));
  const shown = new Map(findings.map((finding) => [finding, finding]));
  for (const same of groupBy(claims, ({ finding, consumer }) => `${finding.rule} ${spanKey(consumer)}`).values()) {
    const [last, ...rest] = same.slice(MAX_OF_ONE_RULE - 1);
    if (!last || rest.length === 0) continue;
    for (const { finding, consumer } of rest) {
      const now = shown.get(finding) ?? finding;
      shown.set(finding, { ...now, consumers: now.consumers.filter((each) => each !== consumer) });
    }
    const now = shown.get(last.finding) ?? last.finding;
    if (now.message !== last.finding.message) continue;
    shown.set(last.finding, {
      ...now,
      message: now.message.replace(/\.?$/, ` (and ${rest.length} more like it in this consumer).`),
      trace: [...now.trace, ...rest.map(({ finding: { at } }) => ({ at, note: 'one more like it' }))],
    });
  }
  return [...shown].flatMap(([before, now]) => (before.consumers.length > 0 && now.consumers.length === 0 ? [] : now));
}

/** Applies suppression comments. One that silences nothing is reported if its file is among those `settled`. */
export function withoutSuppressed(
  findings: readonly Finding[],
  inCode: readonly DirectiveComment[],
  sources: Sources,
  settled: ReadonlySet<string>,
): { findings: Finding[]; problems: Problem[] } {
  const files = new Set([...settled, ...findings.map(({ at }) => at.file)]);
  const comments = [...inCode, ...[...files].flatMap((file) => settingsComments(file, sources))];
  const suppressions = new Suppressions(comments, new Lines(sources));
  const left = findings.filter((finding) => !suppressions.covers(finding));
  const unused = suppressions
    .unused()
    .filter((finding) => settled.has(finding.at.file) && !suppressions.covers(finding));
  return { findings: [...left, ...unused], problems: suppressions.problems };
}
