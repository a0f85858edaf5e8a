import { integerOf, member, stringOf } from '../json';
import type { AvroType } from './model';

interface LogicalTypeInfo {
  /** The types that can carry it, the usual one first. */
  readonly on: readonly [AvroType['kind'], ...AvroType['kind'][]];
  readonly meaning: string;
}

export const logicalTypes: ReadonlyMap<string, LogicalTypeInfo> = new Map<string, LogicalTypeInfo>([
  ['timestamp-millis', { on: ['long'], meaning: 'milliseconds since 1970 in UTC' }],
  ['timestamp-micros', { on: ['long'], meaning: 'microseconds since 1970 in UTC' }],
  ['timestamp-nanos', { on: ['long'], meaning: 'nanoseconds since 1970 in UTC' }],
  ['local-timestamp-millis', { on: ['long'], meaning: 'milliseconds since 1970, in no time zone' }],
  ['local-timestamp-micros', { on: ['long'], meaning: 'microseconds since 1970, in no time zone' }],
  ['local-timestamp-nanos', { on: ['long'], meaning: 'nanoseconds since 1970, in no time zone' }],
  ['date', { on: ['int'], meaning: 'days since 1970' }],
  ['time-millis', { on: ['int'], meaning: 'milliseconds since midnight' }],
  ['time-micros', { on: ['long'], meaning: 'microseconds since midnight' }],
  ['decimal', { on: ['bytes', 'fixed'], meaning: 'an exact number with a fixed scale' }],
  ['big-decimal', { on: ['bytes'], meaning: 'an exact number that carries its own scale' }],
  ['uuid', { on: ['string', 'fixed'], meaning: 'a UUID' }],
  ['duration', { on: ['fixed'], meaning: 'months, days and milliseconds in 12 bytes' }],
]);

/** Undefined too for one that sits on the wrong type, since Avro then ignores it. */
export function logicalTypeOf(type: AvroType): string | undefined {
  const name = stringOf(member(type.node, 'logicalType'));
  return name !== undefined && (logicalTypes.get(name)?.on.includes(type.kind) ?? true) ? name : undefined;
}

export const scaleOf = (type: AvroType): bigint => integerOf(type.source, member(type.node, 'scale')) ?? 0n;
