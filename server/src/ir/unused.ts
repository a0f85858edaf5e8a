import type { Span } from '../report/span';
import type { FunctionDecl } from './ir';
import { callAt, parentOf } from './parents';
import { nodesIn, type IrNode } from './walk';

function isRead(fn: FunctionDecl, name: string): boolean {
  const isWritten = (node: IrNode) => {
    const parent = parentOf(fn, node);
    return parent?.kind === 'assign' && parent.target === node;
  };
  return nodesIn(fn.body?.()).some((node) => node.kind === 'name' && node.name === name && !isWritten(node));
}

interface Passing {
  /** Methods that only wrap their receiver, so that it is used if their result is. */
  readonly through?: RegExp;
  /** A variable that is assigned without a declaration is the function's own, and no field. */
  readonly assignsLocals?: boolean;
}

function isUnused(fn: FunctionDecl, node: IrNode, passing: Passing): boolean {
  const parent = parentOf(fn, node);
  if (parent?.kind === 'member') {
    const call = passing.through?.test(parent.name) ? parentOf(fn, parent) : undefined;
    return call?.kind === 'call' && call.callee === parent && isUnused(fn, call, passing);
  }
  if (parent?.kind === 'declare') return !isRead(fn, parent.name);
  if (parent?.kind !== 'assign' || parent.target.kind !== 'name') return parent?.kind === 'expression';
  const { name } = parent.target;
  const isLocal = name === '_' || passing.assignsLocals === true;
  return isLocal && !isRead(fn, name) && isUnused(fn, parent, passing);
}

/** Whether the result of the call at `at` is thrown away, or goes into a local variable that nothing reads. */
export function isResultUnused(fn: FunctionDecl | undefined, at: Span, passing: Passing = {}): boolean {
  const call = callAt(fn, at);
  return fn !== undefined && call !== undefined && isUnused(fn, call, passing);
}
