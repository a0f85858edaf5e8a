// The thread that lays out one picture. A large one takes seconds, and nothing else has to load the library.
import Elk, { type ElkNode } from 'elkjs/lib/elk.bundled.js';
import { parentPort, workerData } from 'node:worker_threads';
import { groupBy } from '../../support/groups';
import { padding, serviceTitleHeight, widthOfTitle, type Box, type Layout, type Shape } from './boxes';

const spacing = {
  'elk.spacing.nodeNode': '14',
  'elk.spacing.edgeNode': '12',
  'elk.spacing.edgeEdge': '8',
  'elk.layered.spacing.nodeNodeBetweenLayers': '30',
  'elk.layered.spacing.edgeNodeBetweenLayers': '14',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '8',
};

/** Past this many boxes, one try at untangling the arrows has to do. */
const MANY_BOXES = 200;

const boxOf = ({ x = 0, y = 0, width = 0, height = 0 }: ElkNode): Box => ({ x, y, width, height });

function serviceNode(name: string, children: ElkNode[]): ElkNode {
  const widestChild = Math.max(...children.map(({ width = 0 }) => width));
  const right = Math.max(padding, widthOfTitle(name) - widestChild);
  const layoutOptions = {
    ...spacing,
    'elk.padding': `[top=${serviceTitleHeight},left=${padding},bottom=${padding},right=${right}]`,
  };
  return { id: `service ${name}`, layoutOptions, children };
}

/** Places the boxes in layers from left to right, each service's together, and routes the arrows around them. */
async function layOut({ boxes, links }: Shape): Promise<Layout> {
  const groups = groupBy(boxes, ({ service }) => service ?? '');
  const nodesOf = (name: string) => (groups.get(name) ?? []).map(({ id, width, height }) => ({ id, width, height }));
  const names = [...groups.keys()].filter(Boolean);
  const root = await new Elk().layout<ElkNode>({
    id: 'root',
    layoutOptions: {
      ...spacing,
      'elk.algorithm': 'layered',
      'elk.direction': 'RIGHT',
      'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
      'elk.json.shapeCoords': 'ROOT',
      'elk.json.edgeCoords': 'ROOT',
      'elk.layered.thoroughness': boxes.length > MANY_BOXES ? '1' : '20',
      'elk.layered.nodePlacement.bk.fixedAlignment': 'BALANCED',
      'elk.padding': '[top=16,left=16,bottom=16,right=16]',
    },
    children: [...names.map((name) => serviceNode(name, nodesOf(name))), ...nodesOf('')],
    edges: links.map((id) => {
      const [from, to] = JSON.parse(id) as [string, string];
      return { id, sources: [from], targets: [to] };
    }),
  });
  const { children = [], edges = [] } = root;
  const leaves = children.flatMap((child) => (child.children?.length ? child.children : child));
  return {
    ...boxOf(root),
    boxes: Object.fromEntries(leaves.map((leaf) => [leaf.id, boxOf(leaf)])),
    services: names.map((name, place) => ({ name, ...boxOf(children[place] ?? root) })),
    routes: Object.fromEntries(
      edges.map(({ id, sections = [] }) => [
        id,
        sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint]),
      ]),
    ),
  };
}

// A failure is left unhandled on purpose: it ends the thread, and its starter reports it.
void layOut(workerData as Shape).then((layout) => parentPort?.postMessage(layout));
