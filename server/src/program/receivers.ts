import { flatMap, groupBy } from '../support/groups';
import { perObject } from '../support/memo';
import type { Expr, FunctionDecl, TypeRef } from './ir';
import { nodesIn } from './ir-walk';
import type { ProgramIndex } from './program-index';

/** The types that a function's own text gives the receivers of its calls, without evaluating anything. */

const variablesOf = perObject((fn: FunctionDecl) => {
  const declared = flatMap(nodesIn(fn.body?.()), (node): readonly { name: string; type?: TypeRef }[] =>
    node.kind === 'declare' ? [node] : node.kind === 'function' ? node.fn.params : [],
  );
  return groupBy([...fn.params, ...declared], ({ name }) => name);
});

function declaredTypesOf(index: ProgramIndex, fn: FunctionDecl, receiver: Expr): (TypeRef | undefined)[] {
  const isField = receiver.kind === 'member' && receiver.target.kind === 'this';
  if (!isField && receiver.kind !== 'name') return [undefined];
  const named = isField ? undefined : variablesOf(fn).get(receiver.name);
  if (named) return named.map(({ type }) => type);
  for (let owner = fn.owner; owner; owner = owner.outer) {
    const declared = index.field(index.whole(owner), receiver.name);
    if (declared) return [declared.field.type];
  }
  return [undefined];
}

/** One for each call of this name and each declaration that its receiver may mean; undefined where none is seen. */
export const receiverTypesOf = (index: ProgramIndex, fn: FunctionDecl, name: string): (TypeRef | undefined)[] =>
  flatMap(nodesIn(fn.body?.()), (node) => {
    if (node.kind !== 'call' || !('name' in node.callee) || node.callee.name !== name) return [];
    return node.callee.kind === 'member' ? declaredTypesOf(index, fn, node.callee.target) : [undefined];
  });
