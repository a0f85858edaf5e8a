import type { Analysis } from '../../analysis/results';
import { count, tallyOf } from '../../analysis/conclusion';
import { groupInstances } from '../../analysis/instances';
import type { Finding } from '../../report/finding';
import type { Span } from '../../report/span';
import type { Check } from '../../topics/summary';
import { standingOf, type MappedConsumer, type MappedTopic } from '../../topics/topic-map';
import { nameOf } from '../../workspace/paths';
import type { Counts, DeliveryNode, DeliveryTree } from '../protocol';
import type { Snapshot } from '../snapshot';

/** The rows of the Kafka Delivery view. It is narrow, so each description starts with what matters most. */

const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' · ');

/** Advice is counted only where there is no fault; the tooltip has it all. */
const countsOf = (findings: readonly Finding[]): string =>
  tallyOf(findings.filter(({ severity }) => severity !== 'info')) || tallyOf(findings);

const tooltipOf = (head: string, findings: readonly Finding[]): string =>
  [head, ...findings.map(({ severity, message }) => `${severity}: ${message}`)].join('\n\n');

function consumerNode(consumer: MappedConsumer, snapshot: Snapshot): DeliveryNode {
  const { at, name, service, label, reason, group, findings } = consumer;
  const [icon, location] = [standingOf(consumer), snapshot.locationOf(at)];
  const checkNode = (title: string, question: string, check: Check): DeliveryNode => ({
    label: title,
    description: check.text,
    tooltip: `${question}\n${title}: ${check.text}`,
    icon: check.isSeen ? 'seen' : 'unseen',
    location: snapshot.locationOf(check.at ?? at),
  });
  return {
    label: name,
    icon,
    location,
    description: joined(label.split(' · ')[0], icon === 'drops' && 'drops some', countsOf(findings), service),
    tooltip: tooltipOf(`${joined('Consumer', service, group && `group ${group.id}`)}\n${label}`, findings),
    children: [
      { label: 'Delivery mode', description: label, tooltip: `${label}\n${reason}`, icon, location },
      checkNode('Identity field', 'Can it tell a repeat from a new event?', consumer.identity),
      checkNode('Duplicate handling', 'What does it do with a record that comes twice?', consumer.duplicates),
    ],
  };
}

function topicNode(topic: MappedTopic, snapshot: Snapshot): DeliveryNode {
  const { name, compaction, producers, schemas, consumers, unanalysed } = topic;
  const leaf = (
    icon: DeliveryNode['icon'],
    member: { at: Span; name: string; findings: readonly Finding[] },
    role: string,
    rest?: string,
  ) => ({
    icon,
    label: member.name,
    location: snapshot.locationOf(member.at),
    description: joined(role, countsOf(member.findings), rest),
    tooltip: tooltipOf(joined(member.name, role, rest), member.findings),
  });
  const tally = countsOf([...producers, ...schemas, ...consumers].flatMap(({ findings }) => findings));
  const isLosing = consumers.some((consumer) => standingOf(consumer) === 'loses');
  const members = `${count(producers.length, 'producer')} and ${count(consumers.length, 'consumer')} in this workspace`;
  return {
    label: name ?? 'Topic not seen',
    description: joined(isLosing && 'can lose records', tally, compaction && 'compacted'),
    tooltip: name === undefined ? 'The code does not show which topic these use.' : `${name}\n${members}`,
    icon: isLosing ? 'losingTopic' : 'topic',
    children: [
      ...producers.map((each) =>
        leaf('producer', each, each.isTransactional ? 'writes in transactions' : 'writes', each.service),
      ),
      ...schemas.map((each) => leaf('schema', each, `${each.role} schema`, each.label)),
      ...(compaction?.at
        ? [leaf('compaction', { at: compaction.at, name: 'Compacted', findings: [] }, nameOf(compaction.at.file))]
        : []),
      ...consumers.map((consumer) => consumerNode(consumer, snapshot)),
      ...unanalysed.map((each) => leaf('unknown', each, each.label)),
    ],
  };
}

function workspaceCounts({ verdicts, unread, unanalysed }: Analysis): Counts {
  const consumers = groupInstances(verdicts);
  const losing = consumers.filter((instances) => instances.some(({ canLose }) => canLose));
  return {
    consumers: consumers.length,
    canLose: losing.length,
    unknown: consumers.filter(([worst]) => worst.mode === 'unknown').length,
    notRead: new Set(unread.map(({ at }) => at.file)).size + unanalysed.length,
  };
}

export const deliveryTreeOf = (topics: readonly MappedTopic[], snapshot: Snapshot): DeliveryTree => ({
  roots: topics.map((topic) => topicNode(topic, snapshot)),
  counts: workspaceCounts(snapshot.analysis),
});
