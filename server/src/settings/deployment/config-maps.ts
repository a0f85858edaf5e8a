import { posix } from 'node:path';
import { readSettingsFile } from '../formats';
import { itemsOf, nodeAt, textAt, type SettingsNode } from '../tree';
import { entriesIn } from './workload';

/** The ConfigMaps that manifests write out, and those that Kustomize generates. */

export interface ConfigMap {
  readonly file: string;
  readonly name: string;
  readonly data: readonly (readonly [string, SettingsNode])[];
  /** An overlay's map that takes the place of its base's, where others add to it. */
  readonly replaces?: boolean;
}

export const isKustomization = (file: string): boolean => /\/kustomization\.ya?ml$/.test(file);

export function configMapsIn(file: string, root: SettingsNode, read: (file: string) => string): ConfigMap[] {
  if (textAt(root, 'kind') === 'ConfigMap')
    return [{ file, name: textAt(root, 'metadata', 'name') ?? '', data: entriesIn(nodeAt(root, 'data')) }];

  const entriesOfFile = ({ text = '' }: SettingsNode) => {
    const path = posix.join(posix.dirname(file), text);
    return entriesIn(readSettingsFile(path, read(path)).documents[0]);
  };
  return itemsOf(nodeAt(root, 'configMapGenerator')).map((generator) => ({
    file,
    name: textAt(generator, 'name') ?? '',
    data: [
      ...['env', 'envs'].flatMap((key) => itemsOf(nodeAt(generator, key))).flatMap(entriesOfFile),
      ...entriesIn(nodeAt(generator, 'literals')).map(([key, node]) => [key, unquoted(node)] as const),
    ],
    replaces: textAt(generator, 'behavior') === 'replace',
  }));
}

/** Kustomize takes the quotes off a literal such as `AUTO_COMMIT="true"`. */
const unquoted = (node: SettingsNode): SettingsNode => ({ ...node, text: node.text?.replace(/^(["'])(.*)\1$/, '$2') });

/** The data under one name, once each of `maps` has been applied in turn. */
export function dataOf(name: string | undefined, maps: readonly ConfigMap[]): Map<string, SettingsNode> {
  const named = maps.filter((map) => map.name === name);
  const first = named.findLastIndex(({ replaces }) => replaces);
  return new Map(named.slice(Math.max(first, 0)).flatMap(({ data }) => data));
}
