import type { Node } from 'web-tree-sitter';
import type { Expr } from '../../ir/ir';
import { callOn, plainFunction } from '../ir-builders';
import { fieldOf, spanOf } from '../syntax';
import { lowerExpression } from './lower-expressions';
import { lowerBody } from './lower-functions';
import { simpleName } from './lower-types';
import { partsOf } from './nodes';

/** The clauses that keep to one range variable, by the method that each stands for. */
const methods: Readonly<Record<string, string | undefined>> = {
  where_clause: 'Where',
  order_by_clause: 'OrderBy',
  select_clause: 'Select',
};

/** `from … where … select …` as the calls that the compiler makes of it. Undefined for a query with other clauses. */
export function lowerQuery(file: string, node: Node): Expr | undefined {
  const [from, ...clauses] = partsOf(node);
  const variable = fieldOf(from, 'name');
  if (!variable) return undefined;
  const params = [{ at: spanOf(file, variable), name: simpleName(variable) }];
  let query = lowerExpression(file, partsOf(from).at(-1), node);
  for (const clause of clauses) {
    const [method, [body], at] = [methods[clause.type], partsOf(clause), spanOf(file, clause)];
    if (!method || !body) return undefined;
    const fn = plainFunction('', params, at, () => lowerBody(file, body));
    query = callOn(query, method, at, [{ kind: 'function', at, fn }]);
  }
  return query;
}
