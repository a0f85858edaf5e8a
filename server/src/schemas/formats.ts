import type { SchemaFormat } from './format';

/** A format's code runs only once a file of that format is met. */
export interface FormatFiles {
  readonly extensions: readonly string[];
  load(): Promise<SchemaFormat>;
}

const avro: FormatFiles = { extensions: ['.avsc'], load: async () => (await import('./avro/format')).avro };

const formats = [avro];

export const isOfFormat = ({ extensions }: FormatFiles, file: string): boolean =>
  extensions.some((extension) => file.endsWith(extension));

/** `compat` takes a file under any name, such as `order.avsc.old`, and reads it as Avro. */
export const formatOf = (file: string): FormatFiles => formats.find((it) => isOfFormat(it, file)) ?? avro;
