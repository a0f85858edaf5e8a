interface Scalar {
  /** The registry lets a field move within its group, whose members have one form on the wire. */
  readonly group: string;
  /** Of a whole number: its size, and whether it has a sign. */
  readonly bits?: number;
  readonly isSigned?: boolean;
}

const whole = (group: string, bits: number, isSigned: boolean): Scalar => ({ group, bits, isSigned });

/** Enums belong to this group too. */
export const varint = 'varint';

export const scalars: ReadonlyMap<string, Scalar> = new Map([
  ['int32', whole(varint, 32, true)],
  ['int64', whole(varint, 64, true)],
  ['uint32', whole(varint, 32, false)],
  ['uint64', whole(varint, 64, false)],
  ['bool', whole(varint, 1, false)],
  ['sint32', whole('zigzag', 32, true)],
  ['sint64', whole('zigzag', 64, true)],
  ['fixed32', whole('fixed32', 32, false)],
  ['sfixed32', whole('fixed32', 32, true)],
  ['fixed64', whole('fixed64', 64, false)],
  ['sfixed64', whole('fixed64', 64, true)],
  ['float', { group: 'float' }],
  ['double', { group: 'double' }],
  ['string', { group: 'text' }],
  ['bytes', { group: 'text' }],
]);

/** Values that tell the whole-number types apart, the most telling first. */
const samples = [5_000_000_000n, -1n, 3_000_000_000n, 10_000_000_000_000_000_000n, 2n];

function asRead({ bits = 0, isSigned }: Scalar, value: bigint): bigint {
  if (bits === 1) return value === 0n ? 0n : 1n;
  return isSigned ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value);
}

/** How a value of one scalar comes out wrong as another of its group, as a clause. */
export function misreadingOf(writerName: string, readerName: string): string | undefined {
  if (writerName === 'bytes' && readerName === 'string') return 'bytes that are not UTF-8 fail to parse as a string';
  const [writer, reader] = [scalars.get(writerName), scalars.get(readerName)];
  if (!writer?.bits || !reader?.bits) return undefined;
  const value = samples.find((it) => asRead(writer, it) === it && asRead(reader, it) !== it);
  if (value === undefined) return undefined;
  if (reader.bits === 1) return 'every number but 0 reads as true';
  // A zigzag keeps its sign in the lowest bit, so it is cut short at another place.
  const read = reader.group === 'zigzag' ? BigInt.asUintN(31, value) : asRead(reader, value);
  return `${value} written as ${writerName} reads as ${read} in ${readerName}`;
}
