/** The topic map as boxes and arrows. It is plain data, which travels to the layout's thread and to the editor's page. */

/** `drops` gives some records up on purpose. */
export type Standing = 'loses' | 'drops' | 'keeps' | 'unknown';

/** So that no standing is told by colour alone. */
export const signs: Record<Standing, string> = { loses: '✕', drops: '▲', unknown: '?', keeps: '✓' };

/** Anything that can be pointed at. All its texts are plain, and may hold whatever the workspace does. */
export interface Item {
  /** It stays the same while the code is edited. */
  readonly id: string;
  readonly name: string;
  readonly tooltip: string;
}

export type MapNode = Item & {
  /** The service in whose box it is drawn. */
  readonly service?: string;
} & (
    | { readonly kind: 'producer' }
    | { readonly kind: 'consumer'; readonly standing: Standing; readonly verdict: string; readonly detail: string }
    | {
        readonly kind: 'topic';
        readonly role: 'main' | 'dead-letter' | 'retry' | 'unseen';
        readonly isCompacted: boolean;
        readonly schemas: readonly Item[];
      }
  );

export type NodeOf<Kind extends MapNode['kind']> = MapNode & { readonly kind: Kind };

export interface MapEdge {
  readonly from: string;
  readonly to: string;
  readonly isTransactional: boolean;
}

export interface MapGraph {
  readonly nodes: readonly MapNode[];
  readonly edges: readonly MapEdge[];
}

/** The nodes that records reach from one node, or come from. */
function reachedFrom(id: string, edges: readonly MapEdge[], near: 'from' | 'to'): Set<string> {
  const reached = new Set([id]);
  for (const current of reached)
    for (const edge of edges) if (edge[near] === current) reached.add(near === 'from' ? edge.to : edge.from);
  return reached;
}

export const streamOf = (id: string, { edges }: MapGraph) => ({
  up: reachedFrom(id, edges, 'to'),
  down: reachedFrom(id, edges, 'from'),
});

/** The consumers that can lose a record, with the topics that they read and whoever writes those. */
export function onlyLosing({ nodes, edges }: MapGraph): MapGraph {
  const withSources = (ids: ReadonlySet<string>) =>
    new Set([...ids, ...edges.flatMap(({ from, to }) => (ids.has(to) ? from : []))]);
  const canLose = (node: MapNode) =>
    node.kind === 'consumer' && (node.standing === 'loses' || node.standing === 'drops');
  const shown = withSources(withSources(new Set(nodes.filter(canLose).map(({ id }) => id))));
  return {
    nodes: nodes.filter(({ id }) => shown.has(id)),
    edges: edges.filter(({ from, to }) => shown.has(from) && shown.has(to)),
  };
}
