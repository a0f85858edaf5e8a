import { flatMap, groupBy } from '../support/groups';
import { memoizeWeak } from '../support/memo';
import { typeRef, type Expr, type FunctionDecl, type TypeDecl, type TypeRef } from '../ir/ir';
import { nodesIn } from '../ir/walk';
import type { ProgramIndex } from './program-index';

/** The types that a function's own text gives the receivers of its calls, without evaluating anything. */

const variablesOf = memoizeWeak((fn: FunctionDecl) => {
  const declared = flatMap(nodesIn(fn.body?.()), (node): readonly { name: string; type?: TypeRef }[] =>
    node.kind === 'declare' ? [node] : node.kind === 'function' ? node.fn.params : [],
  );
  return groupBy([...fn.params, ...declared], ({ name }) => name);
});

/** The types in which a function stands, innermost first. */
function ownersOf({ owner }: FunctionDecl): TypeDecl[] {
  const owners = [];
  for (let each = owner; each; each = each.outer) owners.push(each);
  return owners;
}

/** With no receiver, it is that of a call by a bare name. */
function declaredTypesOf(index: ProgramIndex, fn: FunctionDecl, receiver?: Expr): (TypeRef | undefined)[] {
  if (!receiver || receiver.kind === 'this' || receiver.kind === 'base')
    return fn.owner && !index.modules.module(fn.at.file)?.hasReceivers
      ? ownersOf(fn).map(({ name }) => typeRef(name))
      : [undefined];
  const isField = receiver.kind === 'member' && receiver.target.kind === 'this';
  if (!isField && receiver.kind !== 'name') return [undefined];
  const named = isField ? undefined : variablesOf(fn).get(receiver.name);
  if (named) return named.map(({ type }) => type);
  for (const owner of ownersOf(fn)) {
    const declared = index.field(index.whole(owner), receiver.name);
    if (declared) return [declared.field.type];
  }
  return [undefined];
}

/** One for each call of this name and each declaration that its receiver may mean; undefined where none is seen. */
export const receiverTypesOf = (index: ProgramIndex, fn: FunctionDecl, name: string): (TypeRef | undefined)[] =>
  flatMap(nodesIn(fn.body?.()), (node) => {
    if (node.kind !== 'call' || !('name' in node.callee) || node.callee.name !== name) return [];
    return declaredTypesOf(index, fn, node.callee.kind === 'member' ? node.callee.target : undefined);
  });
