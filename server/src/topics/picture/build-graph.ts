import type { Finding } from '../../report/finding';
import { spanKey, type Span } from '../../report/span';
import { addTo } from '../../support/groups';
import { getOrInsert } from '../../support/memo';
import { standingOf, type MappedConsumer, type MappedTopic } from '../topic-map';
import type { MapEdge, MapGraph, MapNode, NodeOf } from './graph';

export interface PlacedGraph {
  readonly graph: MapGraph;
  /** Where a click on each item leads. */
  readonly places: ReadonlyMap<string, Span>;
}

function roleOf(topic: string): NodeOf<'topic'>['role'] {
  const words = topic.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[^a-z]+/gi, ' ');
  if (/\b(?:dl[qt]|dead ?letters?|parking ?lot|poison)\b/i.test(words)) return 'dead-letter';
  return /\bretr(?:y|ies)\b/i.test(words) ? 'retry' : 'main';
}

const tooltipOf = (findings: readonly Finding[], ...lines: (string | false | undefined)[]): string =>
  [...lines, ...findings.map(({ severity, message }) => `${severity}: ${message}`)].filter(Boolean).join('\n');

function linesOf(label: string): { verdict: string; detail: string } {
  const [verdict = '', ...details] = label.split(' · ');
  return { verdict, detail: details.join(' · ') };
}

class GraphBuilder {
  readonly nodes = new Map<string, MapNode>();
  readonly edges = new Map<string, MapEdge>();
  readonly places = new Map<string, Span>();
  private readonly namesakes = new Map<string, number>();

  consumer(consumer: MappedConsumer): MapNode {
    const { service, at, name, label, reason, group, findings } = consumer;
    const tooltip = tooltipOf(findings, `${name}${group ? `, in group ${group.id}` : ''}`, label, reason);
    return getOrInsert(this.nodes, `consumer ${service} ${spanKey(at)} ${label}`, () => ({
      id: this.idOf(`consumer ${service} ${name}`, at),
      kind: 'consumer',
      ...{ service, name, tooltip, ...linesOf(label), standing: standingOf(consumer) },
    }));
  }

  producer({ service, name, at, findings }: MappedTopic['producers'][number]): MapNode {
    return getOrInsert(this.nodes, `producer ${service} ${name} ${at.file}`, () => ({
      id: this.idOf(`producer ${service} ${name}`, at),
      kind: 'producer',
      ...{ service, name, tooltip: tooltipOf(findings, `${name}, a producer`) },
    }));
  }

  unanalysed({ at, name, label }: MappedTopic['unanalysed'][number]): MapNode {
    return getOrInsert(this.nodes, `other ${spanKey(at)}`, () => ({
      id: this.idOf(`other ${name}`, at),
      kind: 'consumer',
      ...{ name, tooltip: `${name}\n${label}`, ...linesOf(label), standing: 'unknown' },
    }));
  }

  /** One box for all unseen topics would draw links that do not exist, so each `user` gets its own. */
  topic({ name, compaction, schemas, producers, consumers }: MappedTopic, user = ''): MapNode {
    const key = name === undefined ? `unseen ${user}` : `topic ${name}`;
    const role = name === undefined ? 'unseen' : roleOf(name);
    const users = `Producers here: ${producers.length}. Consumers here: ${consumers.length}.`;
    return getOrInsert(this.nodes, key, () => ({
      id: this.idOf(key, name === undefined ? undefined : compaction?.at),
      kind: 'topic',
      role,
      name: name ?? 'topic not seen',
      tooltip: name === undefined ? 'The code does not show which topic this is.' : `${name}\n${users}`,
      isCompacted: name !== undefined && compaction !== undefined,
      schemas: (name === undefined ? [] : schemas).map((schema) => ({
        id: this.idOf(`schema ${name} ${schema.name}`, schema.at),
        name: schema.role === 'key' ? `key ${schema.name}` : schema.name,
        tooltip: tooltipOf(schema.findings, `${schema.name}, the ${schema.role} schema`, schema.label),
      })),
    }));
  }

  link(from: MapNode, to: MapNode, isTransactional = false): void {
    this.edges.set(JSON.stringify([from.id, to.id, isTransactional]), { from: from.id, to: to.id, isTransactional });
  }

  /** An id has no offset and no verdict in it, since an edit changes those. */
  private idOf(name: string, at: Span | undefined): string {
    const count = (this.namesakes.get(name) ?? 0) + 1;
    this.namesakes.set(name, count);
    if (at) this.places.set(`${count} ${name}`, at);
    return `${count} ${name}`;
  }
}

/** A service's own plumbing, such as its retry topic, is drawn inside it. */
function withTopicsAtHome(nodes: readonly MapNode[], edges: readonly MapEdge[]): MapNode[] {
  const serviceOf = new Map(nodes.map(({ id, service }) => [id, service]));
  const [writers, readers] = [new Map<string, Set<string | undefined>>(), new Map<string, Set<string | undefined>>()];
  for (const { from, to } of edges) {
    addTo(writers, to, serviceOf.get(from));
    addTo(readers, from, serviceOf.get(to));
  }
  return nodes.map((node) => {
    if (node.kind !== 'topic') return node;
    const [service, ...others] = new Set([...(writers.get(node.id) ?? []), ...(readers.get(node.id) ?? [])]);
    const isOwn = node.role !== 'main' || (writers.has(node.id) && readers.has(node.id));
    return isOwn && others.length === 0 ? { ...node, service } : node;
  });
}

/** From producers through topics to consumers. A consumer that sends is one box, so pipelines show as chains. */
export function graphOf(topics: readonly MappedTopic[]): PlacedGraph {
  const builder = new GraphBuilder();
  const everyConsumer = topics.flatMap(({ consumers }) => consumers);
  const feeders = new Map(everyConsumer.toReversed().map((each) => [`${each.service} ${spanKey(each.at)}`, each]));
  for (const topic of topics) {
    if (topic.name !== undefined) builder.topic(topic);
    for (const producer of topic.producers) {
      const feeder = producer.fedBy && feeders.get(`${producer.service} ${spanKey(producer.fedBy)}`);
      const node = feeder ? builder.consumer(feeder) : builder.producer(producer);
      builder.link(node, builder.topic(topic, `from ${node.id}`), producer.isTransactional);
    }
    for (const node of topic.consumers.map((consumer) => builder.consumer(consumer)))
      builder.link(builder.topic(topic, `to ${node.id}`), node);
    for (const consumer of topic.unanalysed) builder.unanalysed(consumer);
  }
  const edges = [...builder.edges.values()];
  return { graph: { nodes: withTopicsAtHome([...builder.nodes.values()], edges), edges }, places: builder.places };
}
