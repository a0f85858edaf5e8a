import { parseTree } from 'jsonc-parser';
import type { SchemaFormat } from './format';
import { member, stringOf } from './json';
import type { Source } from './source';

/** A format's code runs only once a file of that format is met. */
export interface FormatFiles {
  readonly extensions: readonly string[];
  load(): Promise<SchemaFormat>;
}

const avro: FormatFiles = { extensions: ['.avsc', '.avdl'], load: async () => (await import('./avro/format')).avro };

const protobuf: FormatFiles = {
  extensions: ['.proto'],
  load: async () => (await import('./protobuf/format')).protobuf,
};

const jsonSchema: FormatFiles = {
  extensions: ['.json'],
  load: async () => (await import('./json-schema/format')).jsonSchema,
};

const formats = [avro, protobuf, jsonSchema];

export const isOfFormat = ({ extensions }: FormatFiles, file: string): boolean =>
  extensions.some((extension) => file.endsWith(extension));

const byExtension = (file: string): FormatFiles | undefined => formats.find((it) => isOfFormat(it, file));

export const formatOf = (file: string): FormatFiles => byExtension(file) ?? avro;

const avroKinds = ['record', 'error', 'enum', 'fixed', 'map'];

/**
 * The formats of files that are compared by hand. Avro is often saved as `.json`, and a file such as `order.proto.old`
 * has the format of the others.
 */
export function formatsOfVersions(versions: readonly Source[]): FormatFiles[] {
  const certain = versions.map(({ file, text }) => {
    const format = byExtension(file);
    const root = format === jsonSchema ? parseTree(text) : undefined;
    if (!root) return format;
    if (root.type === 'array' || root.type === 'string' || avroKinds.includes(stringOf(member(root, 'type')) ?? ''))
      return avro;
    return (member(root, '$schema') ?? member(root, 'properties')) && jsonSchema;
  });
  const usual = certain.findLast(Boolean) ?? versions.map(({ file }) => byExtension(file)).findLast(Boolean) ?? avro;
  return certain.map((format) => format ?? usual);
}
