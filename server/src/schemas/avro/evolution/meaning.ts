import { logicalTypeOf, logicalTypes, scaleOf } from '../logical-types';
import type { AvroType } from '../model';
import { promotes } from './resolution';

const roundedOff: Partial<Record<`${AvroType['kind']}>${AvroType['kind']}`, string>> = {
  'int>float': 'a float rounds large numbers, so 16777217 reads as 16777216',
  'long>float': 'a float rounds large numbers, so 16777217 reads as 16777216',
  'long>double': 'a double rounds large numbers, so 9007199254740993 reads as 9007199254740992',
  'bytes>string': 'bytes that are not UTF-8 are garbled when read as a string',
};

/** How a value that resolves from `writer` to `reader` still comes out wrong, as a clause. */
export function distortionOf(writer: AvroType, reader: AvroType): string | undefined {
  if (writer.kind !== reader.kind && !promotes(writer, reader)) return undefined;
  const [written, read] = [interpretationOf(writer), interpretationOf(reader)];
  if (written !== read) return `a value written as ${meaningOf(writer)} reads as ${meaningOf(reader)}`;
  if (written === 'decimal' && scaleOf(writer) !== scaleOf(reader)) {
    const shift = scaleOf(reader) - scaleOf(writer);
    const factor = 10 ** Math.abs(Number(shift));
    return `a decimal written at scale ${scaleOf(writer)} reads ${factor} times too ${shift > 0 ? 'small' : 'large'} at scale ${scaleOf(reader)}`;
  }
  return roundedOff[`${writer.kind}>${reader.kind}`];
}

/** A UUID is the same text with or without its label. */
function interpretationOf(type: AvroType): string | undefined {
  const logicalType = logicalTypeOf(type);
  return logicalType === 'uuid' ? undefined : logicalType;
}

function meaningOf(type: AvroType): string {
  const name = logicalTypeOf(type);
  return name === undefined ? `plain ${type.kind}` : (logicalTypes.get(name)?.meaning ?? name);
}
