import type { ConsumerChange } from '../report/consumer-change';
import type { Finding } from '../report/finding';
import type { Problem } from '../report/problem';
import { spanKey, type Span } from '../report/span';
import type { Unread } from '../report/unread';
import type { Explanation, UnanalysedConsumer, Verdict } from '../report/verdict';
import type { SchemaReport } from '../schemas/services/schema-report';
import type { ApplicationSummary, Compaction } from '../topics/summary';

/** What the user is shown, after configuration and suppression comments. */
export interface Analysis {
  /** The files that were checked. The rest may speak of other files that their clients take part in. */
  readonly checked: readonly string[];
  readonly verdicts: readonly Verdict[];
  readonly changes: readonly ConsumerChange[];
  /** The name of the baseline, where findings were compared with its own. */
  readonly against?: string;
  readonly unanalysed: readonly UnanalysedConsumer[];
  readonly unread: readonly Unread[];
  readonly schemas: readonly SchemaReport[];
  readonly findings: readonly Finding[];
  readonly explanations: readonly Explanation[];
  readonly problems: readonly Problem[];
  readonly summaries: readonly ApplicationSummary[];
  /** Empty unless the topics were asked for. */
  readonly compactions: readonly Compaction[];
}

function byPlace({ at: a }: { readonly at: Span }, { at: b }: { readonly at: Span }): number {
  if (a.file === b.file) return a.start - b.start;
  return a.file < b.file ? -1 : 1;
}

/** Joins analyses in order of place. Two of them may reach the same file: the first to say a thing keeps it. */
export function merge(parts: readonly Partial<Analysis>[]): Analysis {
  function join<Item extends { readonly at: Span }>(
    itemsOf: (part: Partial<Analysis>) => readonly Item[] | undefined,
    identify: (item: Item) => string | null,
  ): Item[] {
    const keyOf = (item: Item): string => `${spanKey(item.at)} ${identify(item)}`;
    const said = new Set<string>();
    return parts
      .flatMap((part) => {
        const fresh = itemsOf(part)?.filter((item) => !said.has(keyOf(item))) ?? [];
        for (const item of fresh) said.add(keyOf(item));
        return fresh;
      })
      .sort(byPlace);
  }

  return {
    checked: parts.flatMap((part) => part.checked ?? []),
    changes: parts.flatMap((part) => part.changes ?? []),
    against: parts.find((part) => part.against)?.against,
    summaries: parts.flatMap((part) => part.summaries ?? []),
    compactions: parts.flatMap((part) => part.compactions ?? []),
    verdicts: join(
      (part) => part.verdicts,
      (verdict) => verdict.instance,
    ),
    unanalysed: join(
      (part) => part.unanalysed,
      (consumer) => consumer.framework,
    ),
    unread: join(
      (part) => part.unread,
      (file) => file.reason,
    ),
    schemas: join(
      (part) => part.schemas,
      (schema) => schema.file,
    ),
    findings: join(
      (part) => part.findings,
      (finding) => finding.rule,
    ),
    explanations: join(
      (part) => part.explanations,
      (explanation) => explanation.title,
    ),
    problems: join(
      (part) => part.problems,
      (problem) => problem.message,
    ),
  };
}
