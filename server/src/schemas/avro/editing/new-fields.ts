import type { Edit } from '../../../report/span';
import type { NewField } from '../../identity';
import type { RecordType } from '../model';
import { notationOf } from './notation';

/** Appends fields that old records read as null. */
export function addOptionalFields(record: RecordType, fields: readonly NewField[]): Edit[] {
  const notation = notationOf(record);
  const texts = fields.map(({ name, type }) =>
    notation.optionalField(
      record,
      name,
      type === 'timestamp' ? notation.logicalType('long', 'timestamp-millis') : notation.spell(type),
    ),
  );
  return [notation.insertFields(record, record.fields.length, texts)];
}
