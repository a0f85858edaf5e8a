import type { Node } from 'web-tree-sitter';
import { enclosing, fieldOf, partsOf } from '../syntax';
import { argumentsOf, calledName } from './nodes';

/** `for (i = 0; i < array.length; i += n)` with `array.slice(i, …)` inside is a loop over the array's chunks. */

function headOf(loop: Node): { index: string; array: Node } | undefined {
  const condition = loop.type === 'for_statement' ? fieldOf(loop, 'condition') : undefined;
  const test = condition?.type === 'expression_statement' ? partsOf(condition)[0] : condition;
  const [index, limit] = [fieldOf(test, 'left'), fieldOf(test, 'right')];
  const array = fieldOf(limit, 'property')?.text === 'length' ? fieldOf(limit, 'object') : undefined;
  return index && array && { index: index.text, array };
}

function isChunkOf(loop: Node, call: Node): boolean {
  const head = headOf(loop);
  const array = fieldOf(fieldOf(call, 'function'), 'object');
  return head !== undefined && array?.text === head.array.text && argumentsOf(call)[0]?.text === head.index;
}

/** The loop whose current chunk this call takes. */
export const loopSlicedBy = (call: Node): Node | undefined =>
  calledName(call) === 'slice' ? enclosing(call, (loop) => isChunkOf(loop, call)) : undefined;

export function slicedLoop(loop: Node): ReturnType<typeof headOf> {
  const head = headOf(loop);
  const calls = head && fieldOf(loop, 'body')?.descendantsOfType('call_expression');
  return calls?.some((call) => loopSlicedBy(call)?.id === loop.id) ? head : undefined;
}
