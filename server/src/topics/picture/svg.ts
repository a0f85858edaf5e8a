import { escapeMarkup } from '../../support/markup';
import {
  fitted,
  lineHeight,
  linkKey,
  padding,
  schemaBox,
  schemaLine,
  titleHeight,
  traitsOf,
  widthOfText,
  wrapped,
  type Box,
  type Layout,
} from './boxes';
import { signs, type Item, type MapEdge, type MapGraph, type MapNode } from './graph';
import { filePalette, styleOf } from './style';

/** Draws a graph that has been laid out. Every text from the workspace goes through `escapeMarkup`. */

export const legend = [
  `${signs.loses} can lose records`,
  `${signs.drops} drops some on purpose`,
  `${signs.unknown} not known`,
  `${signs.keeps} loses nothing`,
  'thick arrow: in a transaction',
  'dashed: retries and dead letters',
].join('  ·  ');

export const emptyMapText = 'No Kafka producer or consumer was found';

type Attributes = Readonly<Record<string, string | number>>;

function element(name: string, attributes: Attributes, ...children: string[]): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? Math.round(value * 10) / 10 : escapeMarkup(value)}"`,
  );
  return `<${name}${written.join('')}>${children.join('')}</${name}>`;
}

const title = (text: string, { x, y, width }: Box) =>
  element('text', { class: 'title', x: x + padding, y: y + 21 }, escapeMarkup(fitted(text, 'title', width)));

const line = (text: string, row: number, { x, y, width }: Box, kind = 'line') =>
  element(
    'text',
    { class: kind, x: x + padding, y: y + titleHeight + row * lineHeight + 8 },
    escapeMarkup(fitted(text, 'line', width)),
  );

const item = ({ id, tooltip }: Item, classes: string, ...children: string[]) =>
  element('g', { class: `item ${classes}`, 'data-id': id }, element('title', {}, escapeMarkup(tooltip)), ...children);

function drawNode(node: MapNode, box: Box): string {
  const shape = { ...box, rx: node.kind === 'topic' ? 14 : 4 };
  const head = [
    element('rect', { class: 'paper', ...shape }),
    element('rect', { class: 'box', ...shape }),
    title(node.name, box),
  ];
  if (node.kind === 'producer') return item(node, node.kind, ...head);
  if (node.kind === 'consumer') {
    const verdict = line(`${signs[node.standing]} ${node.verdict}`, 0, box, 'verdict');
    return item(
      node,
      `consumer ${node.standing}`,
      ...head,
      verdict,
      ...wrapped(node.detail, box.width).map((text, row) => line(text, row + 1, box)),
    );
  }
  const schemas = node.schemas.map((schema, row) => {
    return item(
      schema,
      'schema',
      element('rect', { class: 'row', ...schemaBox(box, row) }),
      line(schemaLine(schema.name), row, box),
    );
  });
  return item(node, `topic ${node.role}`, ...head, line(traitsOf(node), schemas.length, box)) + schemas.join('');
}

/** The inside of an `<svg class="topic-map">`. */
export function drawingOf({ nodes, edges }: MapGraph, { boxes, services, routes }: Layout): string {
  const asides = new Set(
    nodes.flatMap((node) =>
      node.kind === 'topic' && (node.role === 'retry' || node.role === 'dead-letter') ? node.id : [],
    ),
  );
  const drawEdge = (edge: MapEdge) => {
    const points = (routes[linkKey(edge)] ?? []).map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`).join(' ');
    const classes = [
      'edge',
      edge.isTransactional && 'transactional',
      (asides.has(edge.from) || asides.has(edge.to)) && 'aside',
    ];
    const ends = { 'data-from': edge.from, 'data-to': edge.to };
    return element('polyline', {
      class: classes.filter(Boolean).join(' '),
      points,
      'marker-end': 'url(#topic-map-arrow)',
      ...ends,
    });
  };
  const arrow = {
    id: 'topic-map-arrow',
    markerUnits: 'userSpaceOnUse',
    markerWidth: 9,
    markerHeight: 10,
    refX: 8,
    refY: 5,
    orient: 'auto',
  };
  return [
    element('defs', {}, element('marker', arrow, element('path', { d: 'M0,0.5 L9,5 L0,9.5 z' }))),
    ...services.map(({ name, ...box }) =>
      element('g', { class: 'service' }, element('rect', { ...box, rx: 8 }), title(name, box)),
    ),
    ...edges.map(drawEdge),
    ...nodes.flatMap((node) => {
      const box = boxes[node.id];
      return box ? drawNode(node, box) : [];
    }),
  ].join('\n');
}

/** A file that needs nothing else, with its legend. */
export function svgOf(graph: MapGraph, layout: Layout): string {
  const caption = graph.nodes.length > 0 ? legend : emptyMapText;
  const [width, height] = [
    Math.ceil(Math.max(layout.width, widthOfText(caption, 'line') + 32)),
    Math.ceil(layout.height) + 28,
  ];
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    class: 'topic-map',
    role: 'img',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
  };
  const parts = [
    element('title', {}, 'Kafka topic map'),
    element('style', {}, styleOf(filePalette)),
    element('rect', { class: 'paper', width, height }),
    drawingOf(graph, layout),
    element('text', { x: 16, y: height - 14, 'xml:space': 'preserve' }, caption),
  ];
  return `${element('svg', root, `\n${parts.join('\n')}\n`)}\n`;
}
