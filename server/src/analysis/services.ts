import { spanKey, type Span } from '../report/span';
import type { Verdict } from '../report/verdict';
import { distinctBy, groupBy } from '../support/groups';
import { withoutSpeculation, type ApplicationSummary, type ConsumerSummary } from '../topics/summary';
import { statOf } from '../workspace/disk';
import { childOf, folderOf, isWithin, nameOf } from '../workspace/paths';

/** Which services run each consumer. A library's loop has one verdict for all the services that set it up alike. */

export interface Runner {
  readonly service: string;
  /** A file of the service itself: the consumer's, unless that is a library's. */
  readonly home: string;
  /** The consumer's class, or its file. */
  readonly name: string;
}

/** A loose file belongs to no application. It goes by its folder, unless that is the whole repository. */
export function serviceOf(summary: ApplicationSummary | undefined, { file }: Span): string {
  if (summary?.folder) return summary.service;
  return nameOf(statOf(childOf(folderOf(file), '.git')) ? file : folderOf(file));
}

export const describes = ({ at, mode, topics, group }: Verdict, consumer: ConsumerSummary): boolean =>
  spanKey(at) === spanKey(consumer.at) &&
  mode === consumer.mode &&
  topics.join() === consumer.topics.join() &&
  (consumer.group === undefined || consumer.group.id === group);

/** For each verdict, at least one, in the order of their names. */
export function runnersAmong(summaries: readonly ApplicationSummary[]): (verdict: Verdict) => [Runner, ...Runner[]] {
  const all = summaries.flatMap((summary) => summary.consumers.map((consumer) => ({ ...consumer, summary })));
  const byPlace = groupBy(withoutSpeculation(all), ({ at }) => spanKey(at));
  return (verdict) => {
    const { at } = verdict;
    const consumers = byPlace.get(spanKey(at))?.filter((consumer) => describes(verdict, consumer)) ?? [];
    const runners = distinctBy(consumers, ({ summary }) => summary.folder).map(({ summary, name }) => ({
      service: serviceOf(summary, at),
      home: [at.file, ...summary.files].find((file) => isWithin(summary.folder, file)) ?? at.file,
      name,
    }));
    const [first, ...rest] = runners.sort((a, b) => a.service.localeCompare(b.service, 'en'));
    return [first ?? { service: serviceOf(undefined, at), home: at.file, name: nameOf(at.file) }, ...rest];
  };
}
