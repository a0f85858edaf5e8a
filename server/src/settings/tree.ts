import type { Primitive } from '../ir/ir';
import type { Span } from '../report/span';

/** A settings file of any format, as keys with their places. */

export interface SettingsNode {
  /** Absent in a section or a list. Its type is the one that the format gives it. */
  readonly value?: Primitive;
  /** The value as it is written, without quotes and escapes. */
  readonly text?: string;
  readonly at: Span;
  readonly keyAt: Span;
  /** The items of a list are under `0`, `1` and so on. */
  readonly children: Map<string, SettingsNode>;
  readonly isList?: boolean;
}

export interface SettingsFile {
  readonly documents: readonly SettingsNode[];
  /** Its first syntax error. The documents then hold what could be read. */
  readonly errorAt?: Span;
}

export const section = (at: Span, keyAt = at, isList = false): SettingsNode => ({
  at,
  keyAt,
  children: new Map(),
  isList,
});

export const scalar = (value: Primitive, at: Span, keyAt: Span, text = String(value ?? '')): SettingsNode => ({
  value,
  text,
  at,
  keyAt,
  children: new Map(),
});

export const nodeAt = (root: SettingsNode | undefined, ...path: string[]): SettingsNode | undefined =>
  path.reduce((node, name) => node?.children.get(name), root);

export const textAt = (root: SettingsNode | undefined, ...path: string[]): string | undefined =>
  nodeAt(root, ...path)?.text;

/** The items of a list, or a single value where a list may stand. */
export const itemsOf = (node: SettingsNode | undefined): SettingsNode[] =>
  node?.isList ? [...node.children.values()] : node ? [node] : [];

/** `over` wins, key by key. A list replaces a list. */
export function overlaid(base: SettingsNode | undefined, over: SettingsNode): SettingsNode {
  const isSection = (node: SettingsNode) => node.text === undefined && !node.isList;
  if (!base || !isSection(base) || !isSection(over)) return over;
  const children = new Map(base.children);
  for (const [name, child] of over.children) children.set(name, overlaid(children.get(name), child));
  return { ...base, children };
}

/** Every value, with the names that lead to it. */
export const leavesOf = (node: SettingsNode, path: readonly string[] = []): [readonly string[], SettingsNode][] =>
  node.text === undefined
    ? [...node.children].flatMap(([name, child]) => leavesOf(child, [...path, name]))
    : [[path, node]];
