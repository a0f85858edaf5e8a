import type { Node } from 'jsonc-parser';
import { textOf, type Source } from './source';

/** An object's members. Of a repeated key the last wins, as in the registry. */
export function membersOf(node: Node): Map<string, Node> {
  const members = new Map<string, Node>();
  for (const property of node.type === 'object' ? (node.children ?? []) : []) {
    const [key, value] = [keyOf(property), property.children?.[1]];
    if (key !== undefined && value) members.set(key, value);
  }
  return members;
}

export const keyOf = (property: Node): string | undefined => stringOf(property.children?.[0]);

export const member = (node: Node, key: string): Node | undefined =>
  node.type === 'object' ? node.children?.findLast((property) => keyOf(property) === key)?.children?.[1] : undefined;

export const stringOf = (node: Node | undefined): string | undefined =>
  node?.type === 'string' ? String(node.value) : undefined;

export const itemsOf = (node: Node | undefined): readonly Node[] => (node?.type === 'array' && node.children) || [];

/** A number in a tree that was made from other syntax, such as `0x10` in Avro IDL, carries its JSON spelling. */
export interface RespeltNumber extends Node {
  readonly spelling: string;
}

const isRespelt = (node: Node): node is RespeltNumber => 'spelling' in node;

const spellingOf = (source: Source, number: Node): string =>
  isRespelt(number) ? number.spelling : textOf(source, number);

/** Exact at any size. Undefined for `1.0`, which Avro does not take for an integer. */
export function integerOf(source: Source, node: Node | undefined): bigint | undefined {
  const text = node?.type === 'number' ? spellingOf(source, node) : '';
  return /^-?\d+$/.test(text) ? BigInt(text) : undefined;
}

interface PrintStyle {
  readonly sortKeys?: boolean;
  readonly number?: (node: Node) => string;
}

/** One line of JSON, without the comments and layout of the original. */
export function printJson(source: Source, node: Node, style: PrintStyle = {}): string {
  const print = (child: Node): string => printJson(source, child, style);
  if (node.type === 'array') return `[${itemsOf(node).map(print).join(', ')}]`;
  if (node.type === 'number') return style.number?.(node) ?? spellingOf(source, node);
  if (node.type !== 'object') return JSON.stringify(node.value);
  const members = Array.from(membersOf(node), ([key, value]) => `${JSON.stringify(key)}: ${print(value)}`);
  return `{${(style.sortKeys ? members.sort() : members).join(', ')}}`;
}

/** The key under which a value stands, else the value itself. */
export const keyNodeOf = (value: Node): Node =>
  (value.parent?.type === 'property' && value.parent.children?.[0]) || value;

/** Equal for two values that mean the same, whatever their layout, order of keys and spelling of numbers. */
export const valueOf = (source: Source, node: Node): string =>
  printJson(source, node, { sortKeys: true, number: (n) => integerOf(source, n)?.toString() ?? String(n.value) });
