import type { Span } from '../../report/span';
import { itemsOf, nodeAt, textAt, type SettingsNode } from '../tree';

/** One environment variable, as a deployment file sets it. */
export interface Variable {
  /** Undefined where the file does not show it, or where it could be a secret. */
  readonly text?: string;
  readonly at: Span;
  readonly keyAt: Span;
}

export type Variables = ReadonlyMap<string, Variable>;

/** Something that a deployment file runs: a Compose service, a container or a chart. */
export interface Workload {
  readonly file: string;
  /** Its own name, then its image's. */
  readonly names: readonly string[];
  readonly image?: string;
  /** Where the file says how to build its image. */
  readonly build?: { readonly dockerfile: string; readonly context: string };
  /** The words of its command and build arguments, which may name the program. */
  readonly command?: string;
  readonly variables: Variables;
}

const secretName = /pass(?:w|phrase|$)|pwd|secret|token|credential|jaas|key$|cert/i;
/** A delivery setting, a group or a list of topics. Addresses and connection strings are none, and are never kept. */
const plainValue = /^[\w.,-]*$/;

export const variableOf = (
  name: string,
  { text, at, keyAt }: Pick<SettingsNode, 'text' | 'at' | 'keyAt'>,
): [string, Variable] => [
  name,
  { text: text !== undefined && plainValue.test(text) && !secretName.test(name) ? text : undefined, at, keyAt },
];

/** From `NAME: value`, from a list of `NAME=value`, or from a list of `name` and `value`. */
export function entriesIn(node: SettingsNode | undefined): [string, SettingsNode][] {
  if (!node?.isList) return [...(node?.children ?? [])];
  return itemsOf(node).map((item) => {
    if (item.text === undefined) return [textAt(item, 'name') ?? '', nodeAt(item, 'value') ?? item];
    const [name = '', ...value] = item.text.split('=');
    return [name, { ...item, keyAt: item.at, text: value.length > 0 ? value.join('=') : undefined }];
  });
}

export const variablesIn = (node: SettingsNode | undefined): [string, Variable][] =>
  entriesIn(node).map(([name, value]) => variableOf(name, value));

/** `registry.example/shop/orders:1.2` is `orders`. */
export const nameOfImage = (image: string): string =>
  image.replace(/\$\{[^}]*\}/g, '').replace(/^.*\/|[:@][^/]*$/g, '');

export const wordsIn = (...nodes: (SettingsNode | undefined)[]): string =>
  nodes
    .flatMap((node) => [node?.text ?? [], [...(node?.children.values() ?? [])].map(({ text }) => text)].flat())
    .join(' ');
