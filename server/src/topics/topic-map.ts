import type { Analysis } from '../analysis/results';
import { eventId } from '../kafka/effects/vocabulary';
import type { Finding } from '../report/finding';
import { contains, spanKey, type Span } from '../report/span';
import { isLosing, modes, unanalysedLabel } from '../report/verdict';
import { eventRecord } from '../schemas/facts';
import { hasNaturalKey, identityField } from '../schemas/identity';
import { lettersOf } from '../schemas/names';
import type { SchemaReport } from '../schemas/services/schema-report';
import { distinctBy } from '../support/groups';
import { nameOf } from '../workspace/paths';
import type { Standing } from './picture/graph';
import { topicsOfSchema } from './schema-topics';
import {
  withoutSpeculation,
  type ApplicationSummary,
  type Check,
  type Compaction,
  type ConsumerSummary,
  type JsonContract,
  type ProducerSummary,
} from './summary';

/** Who writes and reads each topic. The view and the diagram both show this. */

interface Member {
  readonly at: Span;
  readonly name: string;
  /** Without hints. */
  readonly findings: readonly Finding[];
}

interface MappedProducer extends Member {
  readonly service: string;
  readonly isTransactional: boolean;
  readonly fedBy: Span | undefined;
}

interface MappedSchema extends Member {
  readonly role: 'key' | 'value';
  readonly label: string;
}

export interface MappedConsumer extends Member, ConsumerSummary {
  readonly service: string;
  readonly identity: Check;
}

export interface MappedTopic {
  /** Undefined for all whose topic the code does not show. */
  readonly name: string | undefined;
  readonly compaction: Compaction | undefined;
  readonly producers: readonly MappedProducer[];
  readonly schemas: readonly MappedSchema[];
  readonly consumers: readonly MappedConsumer[];
  readonly unanalysed: readonly (Member & { readonly label: string })[];
}

export function standingOf({ mode, canLose }: Pick<ConsumerSummary, 'mode' | 'canLose'>): Standing {
  if (isLosing(mode)) return 'loses';
  return canLose === null ? 'unknown' : canLose ? 'drops' : 'keeps';
}

function identityOf(schemas: readonly SchemaReport[], contracts: readonly JsonContract[]): Check {
  for (const report of schemas) {
    const { settings, at } = report;
    const event = report.format.eventOf(report);
    if (!event) continue;
    const field = identityField(event.fields, settings.identity);
    if (field) return { isSeen: true, text: field.name, at };
    if (settings.identity === undefined && hasNaturalKey(event)) return { isSeen: true, text: 'a natural key', at };
  }
  for (const { shape } of contracts) {
    const isOwnId = (letters: string) =>
      letters.endsWith('id') && lettersOf(shape.name).startsWith(letters.slice(0, -2));
    const id =
      shape.properties.find(({ name }) => eventId.test(name) || lettersOf(name) === 'idempotencykey') ??
      shape.properties.find(({ name }) => isOwnId(lettersOf(name)));
    if (id) return { isSeen: true, text: id.name, at: id.at };
  }
  const [holder] = [
    ...schemas.map(({ at, file }) => ({ at, name: nameOf(file) })),
    ...contracts.map(({ shape }) => shape),
  ];
  return { isSeen: false, text: holder ? `none in ${holder.name}` : 'not seen', at: holder?.at };
}

const touches = (finding: Finding, place: Span): boolean =>
  [finding, ...finding.trace].some(({ at }) => contains(place, at) || contains(at, place));

/** Those about the producer as a whole, and of those about a send, the ones on this topic. */
function findingsOn(
  { places, sends }: ProducerSummary,
  topic: string | undefined,
  findings: readonly Finding[],
): Finding[] {
  return findings.filter((finding) => {
    if (finding.consumers.length > 0 || !places.some((place) => touches(finding, place))) return false;
    const concerned = sends.filter(({ at }) => touches(finding, at));
    return concerned.length === 0 || concerned.some((send) => send.topic === topic);
  });
}

export function topicMapOf(analysis: Analysis): MappedTopic[] {
  const { summaries, compactions } = analysis;
  const findings = analysis.findings.filter(({ severity }) => severity !== 'hint');
  const shownAt = new Set(analysis.verdicts.map(({ at }) => spanKey(at)));
  const ofAll = <Item>(itemsOf: (summary: ApplicationSummary) => readonly Item[]) =>
    summaries.flatMap((summary) => itemsOf(summary).map((item) => ({ ...item, service: summary.service })));

  const everyConsumer = ofAll(({ consumers }) => consumers).filter(({ at }) => shownAt.has(spanKey(at)));
  const consumers = withoutSpeculation(everyConsumer).sort((a, b) => modes.indexOf(a.mode) - modes.indexOf(b.mode));
  const sends = ofAll(({ producers }) =>
    producers.flatMap((producer) =>
      producer.sends.map((send) => ({
        ...send,
        isTransactional: producer.isTransactional,
        findings: findingsOn(producer, send.topic, findings),
      })),
    ),
  );
  const contracts = ofAll((summary) => summary.contracts);
  const schemas = analysis.schemas
    .map((report) => ({ report, topics: topicsOfSchema(report, summaries) }))
    // A type that only other schemas use travels on no topic of its own.
    .filter(({ report, topics }) => topics.length > 0 || report.isKey || eventRecord(report));

  function topicOf(name: string | undefined): MappedTopic {
    const isOn = ({ topics }: { readonly topics: readonly string[] }) =>
      name === undefined ? topics.length === 0 : topics.includes(name);
    const reports = schemas.filter(isOn).map(({ report }) => report);
    const values = name === undefined ? [] : reports.filter(({ isKey }) => !isKey);
    const contractsOf = ({ at }: ConsumerSummary) =>
      contracts.filter(
        (each) =>
          each.consumers.some((poll) => spanKey(poll) === spanKey(at)) ||
          (name !== undefined && isOn(each) && each.side === 'written'),
      );
    return {
      name,
      compaction: compactions.find(({ topic }) => topic === name),
      producers: distinctBy(
        sends.filter(({ topic }) => topic === name),
        ({ service, name: unit, at }) => `${service} ${unit} ${at.file}`,
      ),
      schemas: reports.map(({ at, file, typeNames, isKey, label }) => ({
        at,
        label,
        name: typeNames[0] ?? nameOf(file),
        role: isKey ? 'key' : 'value',
        findings: findings.filter((finding) => finding.at.file === file),
      })),
      consumers: distinctBy(consumers.filter(isOn), ({ service, at, label, group }) =>
        [service, spanKey(at), label, group?.id].join(),
      ).map((consumer) => ({
        ...consumer,
        identity: identityOf(values, contractsOf(consumer)),
        findings: findings.filter((finding) => finding.consumers.some((at) => spanKey(at) === spanKey(consumer.at))),
      })),
      unanalysed: (name === undefined ? analysis.unanalysed : []).map(({ at, framework }) => ({
        at,
        name: nameOf(at.file),
        label: unanalysedLabel(framework),
        findings: [],
      })),
    };
  }

  const names = new Set([
    ...[...consumers, ...schemas].flatMap(({ topics }) => topics),
    ...sends.flatMap(({ topic }) => topic ?? []),
  ]);
  return [...[...names].sort(), undefined]
    .map(topicOf)
    .filter(
      (topic) => topic.producers.length + topic.schemas.length + topic.consumers.length + topic.unanalysed.length > 0,
    );
}
