import type { Span } from '../../report/span';
import type { TypeRef } from '../../ir/ir';
import { isNull, objectsOf, primitiveOf, type Value } from '../values';
import type { Strategy } from './strategies';
import type { PolicyRow } from './table';
import { closuresIn } from '../contents';

/** A policy is the list of what the code has said about it, which is read in order when it runs. */

export type Setting =
  | {
      readonly row: PolicyRow;
      readonly at: Span;
      readonly values: readonly Value[];
      readonly types?: readonly TypeRef[];
    }
  /** A call's options end here, so a `handle` among them is for the strategy that the call added. */
  | 'end'
  /** A policy whose making cannot be seen. */
  | 'unseen';

const largest = /^(?:MaxValue|MAX_VALUE|Infinity|inf)$/;

function attemptsIn({ attempts, counts, endless }: PolicyRow, values: readonly Value[]): number | undefined {
  const given = counts && values.filter((value) => value.kind !== 'closure');
  if (!given || given.length === 0) return attempts;
  const count = given.map(primitiveOf).find((each) => typeof each === 'number');
  if (given.some((value) => isNull(value) || largest.test(objectsOf(value)[0]?.name ?? ''))) return Infinity;
  if (count === undefined) return undefined;
  return count < 0 || count === endless ? Infinity : count + Number(counts === 'retries');
}

/** Outermost first. */
export function strategiesIn(settings: readonly Setting[]): Strategy[] {
  const strategies: Strategy[] = [];
  let clause: Pick<Strategy, 'handles' | 'isChoosy'> | undefined;
  const changeLast = (change: (last: Strategy) => Partial<Strategy>, does?: Strategy['does']) => {
    const place = strategies.findLastIndex((each) => each.does === (does ?? each.does));
    const last = strategies[place];
    if (last) strategies[place] = { ...last, ...change(last) };
  };
  for (const setting of [...settings, 'end' as const]) {
    if (typeof setting === 'string') {
      changeLast(() => clause ?? {});
      clause = undefined;
      continue;
    }
    const { row, values, types = [] } = setting;
    const callbacks = closuresIn(values);
    switch (row.role) {
      case 'handle': {
        const named = values.flatMap((value) => (value.kind === 'type' ? value.type : []));
        const isChoosy = clause?.isChoosy === true || callbacks.length > 0;
        clause = { handles: [...(clause?.handles ?? []), ...types, ...named], isChoosy };
        break;
      }
      case 'retry':
      case 'fallBack':
        strategies.push({ does: row.role, handles: [], ...clause, attempts: attemptsIn(row, values), given: values });
        clause = undefined;
        break;
      case 'limit':
        changeLast(() => ({ attempts: attemptsIn(row, values) }), 'retry');
        break;
      case 'recover':
        if (!values.every(isNull)) strategies.unshift({ does: 'fallBack', handles: [], given: callbacks });
        break;
      case 'raises':
        if (primitiveOf(values[0]) === false) strategies.unshift({ does: 'fallBack', handles: [], given: [] });
        break;
      case 'hook':
        changeLast(({ given }) => ({ given: [...given, ...callbacks] }));
        break;
      default:
        // The other roles add no strategy.
        break;
    }
  }
  return strategies;
}
