import { wordsOf } from '../names';
import { logicalTypeOf } from './logical-types';
import { isNumeric, valueBranchesOf, type Field, type Schema } from './model';

interface Unit {
  readonly kind: 'currency' | 'unit';
  /** The words before it, such as `weight` in `weight_unit`. */
  readonly of: readonly string[];
  readonly key: string;
}

/** The currency or unit of measure that a field names, going by what it is called. */
export function unitOf(field: Field): Unit | undefined {
  const match = /^(.*?) ?\b(?:(currency|ccy)(?: iso)?(?: code)?|units?(?: of measure| code)?|uom)$/.exec(
    wordsOf(field.name).join(' '),
  );
  if (!match) return undefined;
  const [kind, of] = [match[2] ? 'currency' : 'unit', wordsOf(match[1] ?? '')] as const;
  // A number called `units` is a quantity itself.
  return isNumeric(field.type) && kind === 'unit' ? undefined : { kind, of, key: [kind, ...of].join() };
}

const moneyWords = new Set(
  'amount amt total subtotal sum price cost fee fare charge balance value salary wage premium tax tip discount refund payout rent budget revenue net gross deposit donation toll fine bid paid credit debit cents pence minor'.split(
    ' ',
  ),
);
const countWords = new Set('id no number version sequence seq count at time timestamp year'.split(' '));

export function isMeasuredBy(schema: Schema, field: Field, unit: Unit): boolean {
  const words = wordsOf(field.name);
  const [type] = valueBranchesOf(schema, field.type);
  const logicalType = type && logicalTypeOf(type);
  const isDecimal = logicalType?.endsWith('decimal') ?? false;
  const isNumber = isDecimal || (type !== undefined && isNumeric(type) && !logicalType);
  if (countWords.has(words.at(-1) ?? '')) return false;
  if (isNumber && unit.of.some((word) => words.includes(word))) return true;
  if (unit.kind === 'unit') return isNumber && unit.of.length === 0;
  const isMoney = words.some((word) => moneyWords.has(word));
  // A bare `currency` can only be about the amount, whatever that is called. An int is more likely a count.
  if (unit.of.length === 0 && isNumber && type?.kind !== 'int') return true;
  return isDecimal || (isMoney && (isNumber || (type?.kind === 'string' && moneyWords.has(words.at(-1) ?? ''))));
}
