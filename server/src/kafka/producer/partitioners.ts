import { isNull, optionsOf, primitiveOf, type Value } from '../../engine/values';
import type { Partitioner } from '../clients/checks/checks';
import { nameOfValue } from '../effects/contents';
import type { WrittenSetting } from '../model/settings';
import type { Configuration } from './configurations';

/** A way of picking partitions that takes no account of a record's key. */
export interface KeylessPartitioner {
  readonly row: Partitioner;
  /** Absent where it is the client's default. */
  readonly written?: WrittenSetting;
}

/** A class, a function's result or a constant. `RoundRobinPartitioner.class.getName()` is named by what it is made from. */
function namesOf(value: Value): string[] {
  if (value.kind !== 'object') return [nameOfValue(value), String(primitiveOf(value))];
  const sources = value.home ? [] : [...(value.inputs ?? []), ...(value.parent ? [value.parent] : [])];
  return [nameOfValue(value), value.name ?? '', ...sources.map(nameOfValue)];
}

export function keylessPartitionerOf({ checks, settings }: Configuration): KeylessPartitioner | undefined {
  const { config } = settings;
  for (const row of checks.partitioners ?? []) {
    const all = settings.written.filter(({ name, style }) => style !== 'ignored' && row.settings.includes(name));
    const written = all.at(-1);
    const isDefault = row.isDefault === true && config?.home !== undefined && config.unseen === undefined;
    if (!written && isDefault) return { row };
    const ignoresKey = (value: Value) =>
      isNull(value) ? isDefault : namesOf(value).some((name) => row.ignoresKey.test(name.split('.').at(-1) ?? ''));
    const isSure = written && (isDefault || config?.fields.get(written.name)?.reaching().isSure);
    if (isSure && all.every(({ definition }) => optionsOf(definition.value).every(ignoresKey))) return { row, written };
  }
  return undefined;
}
