import type { Span } from '../report/span';
import type { Hazard } from './format';
import { wordsOf } from './names';
import type { Pair } from './source';
import { quote } from './wording';

/** A field, as far as amounts and their units go. */
export interface Quantity {
  readonly name: string;
  readonly at: Span;
  /** `count` is a small whole number. */
  readonly holds: 'count' | 'number' | 'decimal' | 'text' | undefined;
}

const isPlainNumber = ({ holds }: Quantity): boolean => holds === 'count' || holds === 'number';

interface Unit {
  readonly kind: 'currency' | 'unit';
  /** The words before it, such as `weight` in `weight_unit`. */
  readonly of: readonly string[];
  readonly key: string;
}

/** The currency or unit of measure that a field names, going by what it is called. */
function unitOf(field: Quantity): Unit | undefined {
  const match = /^(.*?) ?\b(?:(currency|ccy)(?: iso)?(?: code)?|units?(?: of measure| code)?|uom)$/.exec(
    wordsOf(field.name).join(' '),
  );
  if (!match) return undefined;
  const [kind, of] = [match[2] ? 'currency' : 'unit', wordsOf(match[1] ?? '')] as const;
  // A number called `units` is a quantity itself.
  return isPlainNumber(field) && kind === 'unit' ? undefined : { kind, of, key: [kind, ...of].join() };
}

const moneyWords = new Set(
  'amount amt total subtotal sum price cost fee fare charge balance value salary wage premium tax tip discount refund payout rent budget revenue net gross deposit donation toll fine bid paid credit debit cents pence minor'.split(
    ' ',
  ),
);
const countWords = new Set('id no number version sequence seq count at time timestamp year'.split(' '));

function isMeasuredBy(field: Quantity, unit: Unit): boolean {
  const words = wordsOf(field.name);
  const isDecimal = field.holds === 'decimal';
  const isNumber = isDecimal || isPlainNumber(field);
  if (countWords.has(words.at(-1) ?? '')) return false;
  if (isNumber && unit.of.some((word) => words.includes(word))) return true;
  if (unit.kind === 'unit') return isNumber && unit.of.length === 0;
  const isMoney = words.some((word) => moneyWords.has(word));
  // A bare `currency` can only be about the amount, whatever that is called. An int is more likely a count.
  if (unit.of.length === 0 && isNumber && field.holds !== 'count') return true;
  return isDecimal || (isMoney && (isNumber || (field.holds === 'text' && moneyWords.has(words.at(-1) ?? ''))));
}

/** A currency or unit that is added beside an amount which had none. `record` gives the fields of each version. */
export function newUnit(added: Quantity, record: () => Pair<readonly Quantity[]>): Hazard | undefined {
  const unit = unitOf(added);
  if (!unit) return undefined;
  const { before, after } = record();
  if (before.some((old) => unitOf(old)?.key === unit.key)) return undefined;
  const amount = after.find((it) => before.some(({ name }) => name === it.name) && isMeasuredBy(it, unit));
  return (
    amount && {
      at: added.at,
      severity: 'info',
      message: `Old consumers ignore ${quote(added.name)} and take every ${quote(amount.name)} to be in the ${unit.kind} that they know; deploy them all before anyone sends another ${unit.kind}.`,
      trace: [{ at: amount.at, note: `its meaning now depends on ${quote(added.name)}` }],
    }
  );
}
