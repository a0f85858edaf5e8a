import { signs, type MapGraph, type MapNode, type NodeOf } from './picture/graph';
import { emptyMapText } from './picture/svg';

/** Text colours are stated too, so that a dark theme keeps the contrast. */
const styles = {
  topic: 'fill:#dbeafe,stroke:#3b6fb6,color:#10233f',
  plain: 'fill:#f3f4f6,stroke:#8b929e,color:#1f2328',
  keeps: 'fill:#dcfce7,stroke:#2f8a4c,color:#0f2e1a',
  loses: 'fill:#fee2e2,stroke:#c62828,stroke-width:3px,color:#4a0d0d',
  unsure: 'fill:#fef9c3,stroke:#9a7b0a,stroke-dasharray:5 3,color:#3b3003',
};

const longestLine = 60;

/** Whatever could end a label, or start markup or a directive, becomes an entity. */
function escaped(text: string): string {
  const characters = [...text.replace(/[\s\p{C}]+/gu, ' ')];
  const short = characters.length > longestLine ? [...characters.slice(0, longestLine - 1), '…'] : characters;
  return short.join('').replace(/[^\p{L}\p{N} .,·…✕▲✓?-]/gu, (character) => `#${character.codePointAt(0)};`);
}

const labelOf = (title: string, ...lines: string[]): string =>
  `"${[`<b>${escaped(title)}</b>`, ...lines.filter(Boolean).map(escaped)].join('<br>')}"`;

/** Short lines keep a long pipeline narrow enough to read. */
function consumerShape({ name, service = '', standing, verdict, detail }: NodeOf<'consumer'>): string {
  const looks = {
    loses: ['loses', 'can lose records'],
    drops: ['unsure', 'drops some records'],
    unknown: ['unsure', verdict === 'Untracked' ? detail : ''],
    keeps: ['keeps', ''],
  } as const;
  const [style, remark] = looks[standing];
  return `[${labelOf(name, service, `${signs[standing]} ${verdict}`, remark)}]:::${style}`;
}

function shapeOf(node: MapNode): string {
  if (node.kind === 'consumer') return consumerShape(node);
  if (node.kind === 'producer') return `[${labelOf(node.name, node.service ?? '')}]:::plain`;
  if (node.role === 'unseen') return `(["${node.name}"]):::plain`;
  return `([${labelOf(node.name, ...node.schemas.map(({ name }) => name), node.isCompacted ? 'compacted' : '')}]):::topic`;
}

export function mermaidOf(graph: MapGraph): string {
  const ids = new Map(graph.nodes.map(({ id }, place) => [id, `n${place}`]));
  const edges = graph.edges.map(
    ({ from, to, isTransactional }) =>
      `${ids.get(from)} ${isTransactional ? '==>|transaction|' : '-->'} ${ids.get(to)}`,
  );
  const body = [
    ...(ids.size > 0
      ? graph.nodes.map((node) => `${ids.get(node.id)}${shapeOf(node)}`)
      : [`n0["${emptyMapText}"]:::plain`]),
    ...edges,
    ...(edges.length > 0 ? ['linkStyle default stroke:#8b929e'] : []),
    ...Object.entries(styles).map(([name, style]) => `classDef ${name} ${style}`),
  ];
  const layout =
    '%%{init: {"flowchart": {"nodeSpacing": 14, "rankSpacing": 30, "padding": 8, "wrappingWidth": 400}}}%%';
  return ['flowchart LR', ...[...body, layout].map((line) => `  ${line}`), ''].join('\n');
}
