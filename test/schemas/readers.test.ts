import { describe, expect, test } from 'vitest';
import { check, consuming, producing, service } from '../topics/project';
import { writeFiles, type Files } from '../workspace/scratch';
import { gitRepository } from './git-repository';
import { event, field, optional } from './judged';

const code = { ...service('shop', producing('orders')), ...service('billing', consuming('orders')) };
const [whole, less] = [event(field('total', 'long')), event()];

async function after(before: Files, change: Files) {
  const root = gitRepository(before);
  writeFiles(root, change);
  const { findings, schemas } = await check(root);
  return {
    found: findings.filter(({ rule }) => rule === 'reader-cannot-read'),
    labels: schemas.map(({ label }) => label),
  };
}

describe('reader-cannot-read', () => {
  const copies = { ...code, 'shop/order.avsc': whole, 'billing/order.avsc': whole };

  test('names the service whose copy still requires a removed field, and so does the lens', async () => {
    const { found, labels } = await after(copies, { 'shop/order.avsc': less });
    expect(found).toMatchObject([
      { severity: 'error', fixes: [{ title: "Restore 'total'" }], consumers: { length: 1 } },
    ]);
    expect(found[0]?.message).toMatch(/^Consumers in billing .* because 'total' is gone/);
    expect(found[0]?.at.file).toMatch(/shop\/order.avsc$/);
    expect(found[0]?.trace[0]?.at.file).toMatch(/billing\/order.avsc$/);
    expect(labels).toContain('Accepted under BACKWARD · deploy consumers first · against main · read by billing');
  });

  const json = (properties: string, required: string) =>
    `{"type": "object", "properties": {"id": {"type": "string"}${properties}}, "required": ["id"${required}]}`;
  const inJson = json(', "total": {"type": "integer"}', ', "total"');
  const proto = (fields: string, more = '') =>
    `syntax = "proto3";\nmessage Order { string id = 1; ${fields} }\n${more}`;
  const inProto = {
    ...code,
    'shop/orders-value.proto': proto('int32 total = 2;'),
    'billing/orders-value.proto': proto('int32 total = 2;'),
  };
  const inIdl =
    '@namespace("shop") protocol P { record Other { string id; } record OrderPlaced { string event_id; long total; } }';

  test.each<[string, Files, Files, number]>([
    ["the reader's copy drops a field", copies, { 'billing/order.avsc': less }, 0],
    ['both copies change together', copies, { 'shop/order.avsc': less, 'billing/order.avsc': less }, 0],
    [
      'the copy has a default',
      { ...copies, 'billing/order.avsc': event(optional('total', 'long')) },
      { 'shop/order.avsc': less },
      0,
    ],
    [
      'the copy could not read the baseline either',
      { ...copies, 'billing/order.avsc': event(field('total', 'long'), field('tax')) },
      { 'shop/order.avsc': less },
      0,
    ],
    [
      'the other service reads another topic',
      { ...copies, ...service('billing', consuming('refunds')) },
      { 'shop/order.avsc': less },
      0,
    ],
    [
      'the other service only writes',
      { ...copies, ...service('billing', producing('orders')) },
      { 'shop/order.avsc': less },
      0,
    ],
    [
      'an older copy with no code beside it',
      { ...code, 'shop/order.avsc': whole, 'archive/order.avsc': whole },
      { 'shop/order.avsc': less },
      0,
    ],
    [
      'a shared contract',
      { ...code, 'contracts/order.avsc': whole, 'billing/order.avsc': whole },
      { 'contracts/order.avsc': less },
      1,
    ],
    [
      'folders named after the services',
      { ...code, 'avro/shop/order.avsc': whole, 'avro/billing/order.avsc': whole },
      { 'avro/shop/order.avsc': less },
      1,
    ],
    [
      'a copy in IDL',
      { ...code, 'shop/order.avsc': whole, 'billing/shop.avdl': inIdl },
      { 'shop/order.avsc': less },
      1,
    ],
    [
      'no code, and one declared topic',
      {
        '.oncewise.json': '{"schemas": [{"files": "*/order.avsc", "topic": "orders"}]}',
        'shop/order.avsc': whole,
        'billing/order.avsc': whole,
      },
      { 'shop/order.avsc': less },
      1,
    ],
    [
      'JSON Schema',
      { ...code, 'shop/orders-value.json': inJson, 'billing/orders-value.json': inJson },
      { 'shop/orders-value.json': json('', '') },
      1,
    ],
    ['a Protobuf number that outgrows the copy', inProto, { 'shop/orders-value.proto': proto('int64 total = 2;') }, 1],
    [
      'a new Protobuf message and field',
      inProto,
      { 'shop/orders-value.proto': proto('int32 total = 2; Tax tax = 3;', 'message Tax {}') },
      0,
    ],
  ])('%s', async (_, before, change, count) => {
    expect((await after(before, change)).found).toHaveLength(count);
  });
});
