import type { Edit } from '../../../report/span';
import type { NewField } from '../../identity';
import { member } from '../../json';
import { appendItems } from '../../syntax/json-edits';
import { gapBefore } from '../../syntax/layout';
import type { RecordType } from '../model';

const jsonTypes: Record<NewField['type'], string> = {
  string: '"string"',
  int: '"int"',
  long: '"long"',
  timestamp: '{"type": "long", "logicalType": "timestamp-millis"}',
};

/** Appends fields that old records read as null, laid out like the record's last field. */
export function addOptionalFields(record: RecordType, fields: readonly NewField[]): Edit[] {
  const { source, node } = record;
  const model = record.fields.at(-1)?.node;
  const firstMember = model?.children?.[0];
  const gap = firstMember ? gapBefore(source, firstMember) : ' ';
  const isSpread = model && gap !== ' ';
  const [open, close] = isSpread ? [`{${gap}`, `${gapBefore(source, model)}}`] : ['{', '}'];
  const texts = fields.map(
    ({ name, type }) =>
      open +
      [`"name": ${JSON.stringify(name)}`, `"type": ["null", ${jsonTypes[type]}]`, '"default": null'].join(`,${gap}`) +
      close,
  );
  return [appendItems(source, member(node, 'fields') ?? node, texts)];
}
