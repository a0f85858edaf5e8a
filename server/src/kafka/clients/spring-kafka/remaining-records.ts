import type { ProgramIndex } from '../../../index/program-index';
import type { FunctionDecl } from '../../../ir/ir';
import { lastName, nodesIn, type IrNode } from '../../../ir/walk';
import type { Span } from '../../../report/span';

/** After a failure the container gives `handleRemaining` all that is left of the poll, and counts on it to seek back. */

function keepsRemaining(node: IrNode): boolean {
  if (node.kind !== 'call') return false;
  const name = lastName(node.callee) ?? '';
  return name === 'handleRemaining' || /^(?:seek|doSeeks|stop|exit)/.test(name);
}

const dropsRemaining = ({ name, body }: FunctionDecl): boolean =>
  name === 'handleRemaining' && !nodesIn(body?.()).some(keepsRemaining);

/** An override that neither seeks, stops nor calls `super`. Which containers it serves is not asked, so it may only hold back a fix. */
export const handlerThatDropsPoll = (index: ProgramIndex): Span | undefined =>
  index
    .subtypes('DefaultErrorHandler', undefined)
    .flatMap(({ methods }) => methods)
    .find(dropsRemaining)?.at;
