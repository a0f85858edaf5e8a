import fc from 'fast-check';
import protobufjs from 'protobufjs';
import { expect, test } from 'vitest';
import { protobuf } from '../../server/src/schemas/protobuf/format';
import { messagesOf } from '../../server/src/schemas/protobuf/model';
import { runs } from '../properties/runs';
import { judgeIn, unsoundFixes } from './judged';

const judged = judgeIn(protobuf, '/shop/order.proto');

const [small, large] = [[2, 2 ** 31 - 1], ['5000000000']];
const samples: Readonly<Record<string, readonly unknown[]>> = {
  int32: [...small, -1],
  sint32: [...small, -1],
  sfixed32: [...small, -1],
  uint32: [...small, 3_000_000_000],
  fixed32: [...small, 3_000_000_000],
  int64: [...large, -1],
  sint64: [...large, -1],
  sfixed64: [...large, -1],
  uint64: [...large, '10000000000000000000'],
  fixed64: [...large, '10000000000000000000'],
  bool: [true],
  float: [0.5],
  double: [0.1],
  string: ['a', 'é'],
  bytes: [Buffer.from([0xff, 0xfe])],
  State: [1, 2],
};
const types = Object.keys(samples);

interface Field {
  readonly name: string;
  readonly number: number;
  readonly type: string;
  /** A label, or the name of a oneof. */
  readonly place: string;
}

interface Version {
  readonly fields: readonly Field[];
  readonly states: readonly string[];
}

const isOneof = (place: string) => place.startsWith('one');
const line = ({ name, number, type, place }: Field) => `${isOneof(place) ? '' : place} ${type} ${name} = ${number};`;

function textOf({ fields, states }: Version): string {
  const oneofs = [...new Set(fields.map(({ place }) => place).filter(isOneof))];
  const body = [
    ...fields.filter(({ place }) => !isOneof(place)).map(line),
    ...oneofs.map(
      (name) =>
        `oneof ${name} { ${fields
          .filter(({ place }) => place === name)
          .map(line)
          .join(' ')} }`,
    ),
  ];
  const values = ['NONE', ...states].map((name, number) => `${name} = ${number};`);
  return `syntax = "proto3";\nmessage Order {\n  ${body.join('\n  ')}\n}\nenum State { ${values.join(' ')} }\n`;
}

const place = fc.constantFrom('', '', 'optional', 'repeated', 'one_a', 'one_b');
const type = fc.constantFrom(...types);
const usualStates = ['OPEN', 'PAID'];
const edit = fc.oneof(
  { weight: 5, arbitrary: fc.constant({}) },
  { weight: 3, arbitrary: fc.record({ type }) },
  { weight: 2, arbitrary: fc.record({ place }) },
  fc.record({ number: fc.integer({ min: 1, max: 5 }) }),
  fc.record({ name: fc.constantFrom('f1', 'f2', 'other') }),
  fc.constant(undefined),
);
const change = fc
  .tuple(
    fc.array(fc.tuple(type, place, edit), { minLength: 1, maxLength: 3 }),
    fc.constantFrom(...Array<string[]>(6).fill(usualStates), ['PAID', 'OPEN'], ['OPEN'], [...usualStates, 'LATE']),
  )
  .map(([rows, states]) => {
    const fields = rows.map(([type, place], index) => ({ name: `f${index + 1}`, number: index + 1, type, place }));
    const edited = fields.flatMap((field, index) => (rows[index]?.[2] ? { ...field, ...rows[index][2] } : []));
    return { before: { fields, states: usualStates }, after: { fields: edited, states } };
  })
  .filter(
    ({ after: { fields } }) => new Set(fields.flatMap(({ name, number }) => [name, number])).size === 2 * fields.length,
  );

/** One spelling for a value, whatever type holds it. Between two enums it is the value's name that counts. */
function meaningOf(value: unknown, names: readonly string[] | undefined): unknown[] {
  return [value ?? []].flat().map((item: unknown) => {
    if (names) return names[Number(item) - 1];
    if (typeof item === 'boolean') return Buffer.from(String(Number(item))).toString('hex');
    return Buffer.from(item instanceof Uint8Array ? item : String(item)).toString('hex');
  });
}

/** Writes every sample, with one member of each oneof, and expects each field that the reader shares to read it back. */
function expectSameValues(writer: Version, reader: Version): void {
  const [from, to] = [writer, reader].map((it) =>
    protobufjs.parse(textOf(it), { keepCase: true }).root.lookupType('Order'),
  );
  for (const round of [0, 1, 2]) {
    const isSet = (field: Field) => {
      const rivals = writer.fields.filter(({ place }) => place === field.place);
      return !isOneof(field.place) || rivals[round % rivals.length] === field;
    };
    const valueOf = ({ type, place }: Field) => {
      const values = type === 'State' ? writer.states.map((_, index) => index + 1) : (samples[type] ?? []);
      return place === 'repeated' ? [...values, ...values] : values[round % values.length];
    };
    const set = writer.fields.filter(isSet);
    const bytes = from?.encode(from.fromObject(Object.fromEntries(set.map((it) => [it.name, valueOf(it)])))).finish();
    const read = bytes && to?.toObject(to.decode(bytes), { longs: String });
    for (const field of set) {
      const same =
        reader.fields.find(({ name }) => name === field.name) ??
        reader.fields.find(({ number }) => number === field.number);
      const areEnums = field.type === 'State' && same?.type === 'State';
      // A value that is new to an old reader arrives as its number.
      if (!same || (areEnums && writer.states.length > reader.states.length)) continue;
      expect(
        meaningOf(read?.[same.name], areEnums ? reader.states : undefined),
        `${textOf(writer)}\n${textOf(reader)}`,
      ).toEqual(meaningOf(valueOf(field), areEnums ? writer.states : undefined));
    }
  }
}

test('where nothing is reported, real bytes read back as they were written', () => {
  const seen = { backward: 0, forward: 0, reported: 0 };
  const property = fc.property(change, ({ before, after }) => {
    const result = judged([textOf(before), textOf(after)]);
    expect(unsoundFixes(result)).toEqual([]);
    if (result.faults.length > 0) return void seen.reported++;
    if (result.report.status === 'changed') seen.backward++;
    expectSameValues(before, after);
    if (result.report.rollout !== 'either') return;
    if (result.report.status === 'changed') seen.forward++;
    expectSameValues(after, before);
  });
  fc.assert(property, runs(1000));
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(100);
}, 120_000);

test('the parser finds the fields that protobufjs finds', () => {
  const gap = fc.constantFrom(' ', '\n', '\r\n\t', ' /* } */ ', ' // ;\n');
  const property = fc.property(change, fc.infiniteStream(gap), ({ after }, gaps) => {
    const text = textOf(after).replace(/ +/g, () => String(gaps.next().value));
    const theirs = protobufjs.parse(text, { keepCase: true }).root.lookupType('Order').fieldsArray;
    const ours = messagesOf(protobuf.read({ file: '/a.proto', text })).flatMap(({ fields }) => fields);
    expect(ours.map((it) => [it.name, it.number, it.type, it.label === 'repeated'])).toEqual(
      theirs.map((it) => [it.name, it.id, it.type, it.repeated]),
    );
  });
  fc.assert(property, runs(200));
});
