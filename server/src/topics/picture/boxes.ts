import type { MapGraph, MapNode, NodeOf } from './graph';

/** The size of each box. No font can be measured here, so a width goes by the number of characters. */

export const padding = 12;
export const titleHeight = 32;
export const lineHeight = 17;
export const serviceTitleHeight = 30;

const characterWidth = { title: 8.4, line: 6.4 };
const widest = 400;
/** Room for any verdict, so that a box keeps its size when its verdict changes. */
const consumerWidth = 204;

export type TextStyle = keyof typeof characterWidth;

/** East Asian characters and emoji take two columns. */
const columnsOf = (character: string) => ((character.codePointAt(0) ?? 0) >= 0x2e80 ? 2 : 1);

export const widthOfText = (text: string, style: TextStyle): number =>
  [...text].reduce((sum, character) => sum + columnsOf(character), 0) * characterWidth[style];

/** The text on one line, cut to what fits inside a box of this width. */
export function fitted(text: string, style: TextStyle, boxWidth: number): string {
  const characters = [...text.replace(/[\s\p{C}]+/gu, ' ')].slice(0, widest);
  const fits = (shown: string) => widthOfText(shown, style) <= boxWidth - 2 * padding + 0.01;
  if (fits(characters.join(''))) return characters.join('');
  while (characters.length > 0 && !fits(`${characters.join('')}…`)) characters.pop();
  return `${characters.join('')}…`;
}

/** The words that fit on a first line, and the rest. */
export function wrapped(text: string, boxWidth: number): [string, string] {
  const words = text.split(' ');
  const count =
    words.findLastIndex(
      (_, last) => widthOfText(words.slice(0, last + 1).join(' '), 'line') <= boxWidth - 2 * padding,
    ) + 1;
  return [words.slice(0, count).join(' '), words.slice(count).join(' ')];
}

const roleNames = { main: '', unseen: '', retry: '↻ retry', 'dead-letter': '⊘ dead letters' };

export const traitsOf = ({ role, isCompacted }: NodeOf<'topic'>): string =>
  [roleNames[role], isCompacted && 'compacted'].filter(Boolean).join(' · ');

export const schemaLine = (name: string): string => `{ } ${name}`;

export const widthOfTitle = (title: string): number => Math.min(widest, widthOfText(title, 'title') + 2 * padding);

function sizeOf(node: MapNode): { width: number; height: number } {
  const lines =
    node.kind === 'topic' ? [...node.schemas.map(({ name }) => schemaLine(name)), traitsOf(node)].filter(Boolean) : [];
  const count = node.kind === 'consumer' ? 3 : lines.length;
  const widths = [widthOfTitle(node.name), ...lines.map((line) => widthOfText(line, 'line') + 2 * padding)];
  return {
    width: Math.ceil(Math.min(widest, Math.max(node.kind === 'consumer' ? consumerWidth : 80, ...widths))),
    height: titleHeight + count * lineHeight + (count > 0 ? 3 : 0),
  };
}

/** All that the layout depends on. While this stays the same, nothing moves. */
export const shapeOf = ({ nodes, edges }: MapGraph) => ({
  boxes: nodes
    .map((node) => ({ id: node.id, service: node.service, ...sizeOf(node) }))
    .sort((a, b) => (a.id < b.id ? -1 : 1)),
  links: [...new Set(edges.map(linkKey))].sort(),
});

export type Shape = ReturnType<typeof shapeOf>;

export const linkKey = ({ from, to }: { readonly from: string; readonly to: string }): string =>
  JSON.stringify([from, to]);

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** One of the lines of a topic's box. */
export const schemaBox = ({ x, y, width }: Box, row: number): Box => ({
  x: x + 8,
  y: y + titleHeight + row * lineHeight - 5,
  width: width - 16,
  height: lineHeight,
});

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly boxes: Readonly<Record<string, Box>>;
  readonly services: readonly (Box & { readonly name: string })[];
  /** By `linkKey`. */
  readonly routes: Readonly<Record<string, readonly Point[]>>;
}
