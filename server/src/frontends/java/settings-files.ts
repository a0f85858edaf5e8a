import type { Span } from '../../report/span';
import type { Variable } from '../../settings/deployment/workload';
import { readSettingsFile } from '../../settings/formats';
import { leavesOf } from '../../settings/tree';

/** `.properties` and YAML files, as flat lists of dotted keys. */

export interface Property {
  readonly name: string;
  readonly text: string;
  readonly at: Span;
  readonly keyAt: Span;
  /** It is an environment variable, whose value a deployment file may hide. */
  readonly variable?: Variable;
}

export const isYaml = (file: string): boolean => /\.ya?ml$/.test(file);
export const isSettingsFile = (file: string): boolean => isYaml(file) || /\.(?:properties|config)$/.test(file);
export const isApplicationSettings = (file: string): boolean =>
  /\/(?:application(?:-[^/]*)?|microprofile-config)\.(?:properties|ya?ml)$/.test(file);

/** Spring takes `ackMode`, `ack_mode` and `ACK-MODE` for one name. */
export const relaxed = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');

/** `properties[enable.idempotence]` is `properties.enable.idempotence`. */
const dotted = (name: string): string => name.replace(/\.?\[/g, '.').replace(/^\.|\]/g, '');

/** The file's documents, in order. Every value is text, as Spring reads it. */
export const readSettings = (file: string, text: string): Property[][] =>
  readSettingsFile(file, text).documents.map((document) =>
    leavesOf(document).map(([path, { text: value = '', at, keyAt }]) => ({
      name: dotted(path.join('.')),
      text: value,
      at,
      keyAt,
    })),
  );

/** The settings file that a path on the classpath or on disk means, nearest module first. */
export function fileNamed(files: readonly string[], path: string): string | undefined {
  const tail = `/${path.replaceAll('\\', '/').replace(/^(?:optional:)?(?:classpath\*?:|file:)?(?:\.?\/)*/, '')}`;
  return files.find((file) => file.endsWith(`/resources${tail}`)) ?? files.find((file) => file.endsWith(tail));
}
