import { isObserver, type LibraryTable } from '../../engine/library/table';
import { optionsIn } from '../../engine/values';
import type { Expr, FunctionDecl } from '../../ir/ir';
import { lastName, nodesIn, type IrNode } from '../../ir/walk';
import type { Send } from './events';

/** What a send's callback does about a failure. Its syntax is read, since evaluation takes the delivery to succeed. */

function isLog(library: LibraryTable, callee: Expr): boolean {
  const name = lastName(callee) ?? '';
  const rows = library.calls.filter((row) => row.role === 'log' && row.name.test(name));
  if (rows.length === 0) return false;
  if (callee.kind !== 'member' || /^f?print/i.test(name)) return true;
  // `sink.error(failure)` passes the failure on.
  return nodesIn(callee.target)
    .flatMap((node) => lastName(node) ?? [])
    .some((each) => /log/i.test(each) || isObserver(library, each) || rows.some(({ on }) => on?.test(each)));
}

/** It leaves nothing by which the code after a flush could know of a failure. */
function onlyLogs(library: LibraryTable, fn: FunctionDecl): boolean {
  const nodes = nodesIn(fn.body?.());
  const logged = new Set(
    nodes.flatMap((node) => (node.kind === 'call' && isLog(library, node.callee) ? nodesIn(node) : [])),
  );
  const tested = new Set(nodes.flatMap((node) => (node.kind === 'if' ? nodesIn(node.test) : [])));
  // `if (report.error())` only asks, where `if (failed.compareAndSet(false, true))` does more.
  const mayAct = (node: IrNode) =>
    node.kind === 'call'
      ? !logged.has(node) && !(tested.has(node) && node.args.length === 0)
      : ['assign', 'throw', 'yield', 'unknown'].includes(node.kind);
  return nodes.length > 0 && !nodes.some(mayAct);
}

/** It has no callback, or one that only logs. One that cannot be seen may act on a failure. */
export function ignoresFailure({ onReport, call, library }: Send): boolean {
  if (!onReport) return true;
  const fns = optionsIn(call.args).flatMap((value) => (value.kind === 'closure' ? value.fns : []));
  return library !== undefined && fns.length > 0 && fns.every((fn) => onlyLogs(library, fn));
}
