import type { Stmt } from '../../ir/ir';
import type { Evaluator } from './evaluator';
import type { JumpTarget } from './frame';

/** The blocks that `break` and `continue` jump to the end of. */

export function leavable(ev: Evaluator, target: JumpTarget, run: () => void): boolean {
  const { targets } = ev.frame;
  targets.push(target);
  ev.emit({ op: 'block', label: target.exit, body: ev.capture(run) });
  targets.pop();
  return true;
}

export function round(ev: Evaluator, body: Stmt, next: object): void {
  const { flow, region } = ev.maybe(() => ev.execute(body));
  region.state = 'merged';
  ev.emit({ op: 'block', label: next, body: flow });
}
