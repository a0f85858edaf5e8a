import { contains, type Span } from '../report/span';
import { getOrInsert, memoizeWeak } from '../support/memo';
import type { ExprOf, FunctionDecl } from './ir';
import { childrenOf, nodesIn, type IrNode } from './walk';

/** Looks upwards from a place in a function's body, nested functions included. */

const parentsIn = memoizeWeak((fn: FunctionDecl) => {
  const parents = new Map<IrNode, IrNode>();
  for (const node of nodesIn(fn.body?.())) for (const child of childrenOf(node)) if (child) parents.set(child, node);
  return parents;
});

export const parentOf = (fn: FunctionDecl, node: IrNode): IrNode | undefined => parentsIn(fn).get(node);

/** Innermost first. */
export function ancestorsOf(fn: FunctionDecl, node: IrNode): IrNode[] {
  const parent = parentOf(fn, node);
  return parent ? [parent, ...ancestorsOf(fn, parent)] : [];
}

export const callAt = (fn: FunctionDecl | undefined, at: Span | undefined): ExprOf<'call'> | undefined =>
  nodesIn(fn?.body?.()).find((node): node is ExprOf<'call'> => node.kind === 'call' && node.at === at);

const blockAt = (offset: number): number => Math.floor(offset / 256);

/** The nodes that reach into each block of the text, so that a look-up in a long function need not try them all. */
const nodesByBlock = memoizeWeak((fn: FunctionDecl) => {
  const blocks = new Map<number, IrNode[]>();
  for (const node of nodesIn(fn.body?.())) {
    for (let block = blockAt(node.at.start); block <= blockAt(node.at.end); block++)
      getOrInsert(blocks, block, () => []).push(node);
  }
  return blocks;
});

/** Outermost first. */
export const nodesHolding = (fn: FunctionDecl | undefined, at: Span): IrNode[] =>
  (fn && nodesByBlock(fn).get(blockAt(at.start)))?.filter((node) => contains(node.at, at)) ?? [];
