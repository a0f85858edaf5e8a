import type { SchemaFacts } from '../../schemas/facts';
import type { LinkedSchema } from '../../schemas/format';
import type { ConsumerSummary, SchemaReader } from '../../topics/summary';

/** Another service's own copy of a schema, with which it reads the topic. */
export interface ReaderCopy {
  readonly schema: LinkedSchema;
  readonly service: string;
  readonly consumers: readonly ConsumerSummary[];
}

export interface ReadSchemaFacts extends SchemaFacts {
  /** The consumers of its topics. */
  readonly readers?: readonly SchemaReader[];
  readonly copies?: readonly ReaderCopy[];
}
