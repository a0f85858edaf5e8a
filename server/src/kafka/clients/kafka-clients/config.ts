import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { FunctionDecl } from '../../../ir/ir';
import { lastName, nodesIn } from '../../../ir/walk';
import type { Obj } from '../../../engine/values';
import { contains } from '../../../report/span';

/** What must have happened to a map of settings by the time that a client is built from it. */

function fills(fn: FunctionDecl, field: string): boolean {
  return nodesIn(fn.body?.()).some(
    (node) =>
      node.kind === 'call' &&
      node.callee.kind === 'member' &&
      /^(?:put|putAll|setProperty|load)$/.test(node.callee.name) &&
      lastName(node.callee.target) === field,
  );
}

/** A field's map may be filled by a method, such as `init`, that nothing is seen to call first. */
function runFillers(ev: Evaluator, config: Obj): void {
  const { at } = config;
  const types = at ? (ev.index.modules.module(at.file)?.types ?? []) : [];
  const running = ev.frame.callContext.chain.map((callContext) => callContext.fn);
  for (const owner of types) {
    const field = owner.fields.find((each) => at && contains(each.at, at));
    const self = ev.instances.get(owner)?.find(({ fields }) => fields.get(field?.name ?? '')?.read() === config);
    for (const fn of field ? owner.methods : []) {
      if (ev.entered.has(fn) || running.includes(fn) || fn.isConstructor || !fills(fn, field?.name ?? '')) continue;
      ev.earlier(fn.at.file, () => ev.invoke(fn, { at: fn.at, self, args: ev.suppliedArguments(fn, self) }));
    }
  }
}

/** No client starts without its brokers, so the one branch that names them has run, with all else that it sets. */
export function settle(ev: Evaluator, config: Obj): void {
  const brokers = () => config.fields.get('bootstrap.servers')?.reaching();
  if (!brokers()) runFillers(ev, config);
  const { definitions: [named, other] = [], isSure } = brokers() ?? {};
  if (!named || other || isSure) return;
  for (const cell of config.fields.values()) {
    const [newest] = cell.reaching().definitions;
    if (newest?.region.effective === named.region.effective) cell.define({ ...newest, region: ev.region });
  }
}
