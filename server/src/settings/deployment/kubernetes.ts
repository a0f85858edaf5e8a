import { posix } from 'node:path';
import { groupBy } from '../../support/groups';
import { readSettingsFile } from '../formats';
import { itemsOf, nodeAt, textAt, type SettingsNode } from '../tree';
import { configMapsIn, dataOf, type ConfigMap } from './config-maps';
import { nameOfImage, variableOf, variablesIn, wordsIn, type Variable, type Workload } from './workload';

/** Kubernetes manifests, with the ConfigMaps that they refer to. */

/** Helm's templates are no YAML until they are rendered. */
export const mayBeManifest = (text: string): boolean =>
  /^kind: *["']?(?:ConfigMap|Deployment\w*|StatefulSet|DaemonSet|ReplicaSet|Rollout|(?:Cron)?Job|Pod)\b/m.test(text) &&
  !text.includes('{{');

const containersOf = (spec: SettingsNode | undefined): SettingsNode[] =>
  spec
    ? [
        ...itemsOf(nodeAt(spec, 'containers')),
        ...['template', 'jobTemplate'].flatMap((key) => containersOf(nodeAt(spec, key, 'spec'))),
      ]
    : [];

const mapsNamedIn = (container: SettingsNode): string[] => [
  ...itemsOf(nodeAt(container, 'envFrom')).flatMap((source) => textAt(source, 'configMapRef', 'name') ?? []),
  ...itemsOf(nodeAt(container, 'env')).flatMap((entry) => textAt(entry, 'valueFrom', 'configMapKeyRef', 'name') ?? []),
];

function variablesOf(container: SettingsNode, maps: readonly ConfigMap[]): [string, Variable][] {
  const whole = itemsOf(nodeAt(container, 'envFrom')).flatMap((source) =>
    [...dataOf(textAt(source, 'configMapRef', 'name'), maps)].map(([key, node]) =>
      variableOf((textAt(source, 'prefix') ?? '') + key, node),
    ),
  );
  const referred = itemsOf(nodeAt(container, 'env')).flatMap((entry) => {
    const reference = nodeAt(entry, 'valueFrom', 'configMapKeyRef');
    const node = dataOf(textAt(reference, 'name'), maps).get(textAt(reference, 'key') ?? '');
    return node ? [variableOf(textAt(entry, 'name') ?? '', node)] : [];
  });
  return [...whole, ...variablesIn(nodeAt(container, 'env')), ...referred];
}

export function containersIn(files: readonly string[], read: (file: string) => string): Workload[] {
  const manifests = files.flatMap((file) =>
    readSettingsFile(file, read(file)).documents.map((root) => ({
      file,
      root,
      name: textAt(root, 'metadata', 'name') ?? '',
    })),
  );
  const maps = groupBy(
    manifests.flatMap(({ file, root }) => configMapsIn(file, root, read)),
    ({ name }) => name,
  );
  const containers = manifests.flatMap((manifest) =>
    containersOf(nodeAt(manifest.root, 'spec')).map((container) => ({
      ...manifest,
      container,
      image: textAt(container, 'image'),
    })),
  );
  const byName = groupBy(containers, ({ name, container }) => `${name} ${textAt(container, 'name')}`);

  return [...byName.values()].flatMap((namesakes) =>
    namesakes.flatMap((own) => {
      // A container without an image is a Kustomize patch of the one that has it.
      const base = own.image === undefined ? namesakes.find(({ image }) => image !== undefined) : undefined;
      const layers = base ? [base, own] : [own];
      const [{ image, name, container } = own] = layers;
      const named = layers.flatMap((layer) => mapsNamedIn(layer.container)).flatMap((each) => maps.get(each) ?? []);
      const byFolder = groupBy(new Set(named), ({ file }) => posix.dirname(file));
      const near = layers.flatMap(({ file }) => byFolder.get(posix.dirname(file)) ?? []);
      // A folder that has only a ConfigMap of that name is another environment of the same container.
      const others = [...byFolder].flatMap(([folder, some]) =>
        namesakes.some(({ file }) => posix.dirname(file) === folder) ? [] : [some],
      );
      const variants = [
        ...(near.length > 0 || others.length === 0 ? [{ file: own.file, maps: near }] : []),
        ...others.map((some) => ({ file: some[0].file, maps: [...near, ...some] })),
      ];
      return variants.map(({ file, maps: given }) => ({
        file,
        image,
        names: [name, nameOfImage(image ?? ''), textAt(container, 'name') ?? ''],
        command: wordsIn(nodeAt(container, 'command'), nodeAt(container, 'args')),
        variables: new Map(layers.flatMap((layer) => variablesOf(layer.container, given))),
      }));
    }),
  );
}
