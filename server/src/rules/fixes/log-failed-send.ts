import type { FunctionDecl } from '../../ir/ir';
import { nodesIn, type IrNode } from '../../ir/walk';
import type { Send } from '../../kafka/model/events';
import type { Fix } from '../../report/finding';
import { fix, type ApplicationFacts } from '../facts';

/** Gives a send a callback that logs its failure. Unlike a wait, that leaves the caller's speed and failures as they are. */

const declares = (fn: FunctionDecl, name: string): boolean =>
  fn.params.some((param) => param.name === name) ||
  nodesIn(fn.body?.()).some((node) => node.kind === 'declare' && node.name === name);

/** The call by which the class logs its errors, such as `_logger.LogError`, if `fn` can make it too. */
function errorLogOf({ application }: ApplicationFacts, fn: FunctionDecl, isErrorLog: RegExp): string | undefined {
  const logIn = (method: FunctionDecl, node: IrNode) => {
    if (node.kind !== 'call' || node.callee.kind !== 'member' || !isErrorLog.test(node.callee.name)) return [];
    const { target, at } = node.callee;
    const isOwn = target.kind === 'name' || (target.kind === 'member' && target.target.kind === 'this');
    const isMember = isOwn && !declares(method, target.name) && !declares(fn, target.name);
    // `Results.Error(…)` and `observer.error(…)` log nothing.
    return isMember && /log/i.test(target.name) ? application.text(at) : [];
  };
  return [fn, ...(fn.owner?.methods ?? [])]
    .filter((method) => method.isStatic || !fn.isStatic)
    .flatMap((method) => nodesIn(method.body?.()).flatMap((node) => logIn(method, node)))[0];
}

export function loggingFailure(facts: ApplicationFacts, { at, call, client, callContext }: Send): Fix[] {
  const { failureLog } = client.profile.checks;
  const fn = callContext.chain.findLast((link) => link.fn?.name)?.fn;
  if (
    failureLog?.call !== call.name ||
    !fn ||
    call.syntax.length !== failureLog.place ||
    call.syntax.some(({ name }) => name)
  )
    return [];
  if (failureLog.turnedOffBy?.some((word) => facts.application.index.filesWith(word).length > 0)) return [];
  // Where a consumer's offset depends on the send, a log would hide the loss and not end it.
  if (facts.consumers.some(({ loop }) => loop.events.some((event) => event.at === at))) return [];
  const log = errorLogOf(facts, fn, failureLog.errorLogs);
  const isTaken = failureLog.names.some((name) => [fn, callContext.fn].some((each) => each && declares(each, name)));
  return log && !isTaken
    ? fix(facts, 'Log a failed delivery', { to: 'addArgument', at, lines: failureLog.callback(log) })
    : [];
}
