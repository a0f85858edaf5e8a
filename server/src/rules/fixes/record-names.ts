import type { StepOf, CallContext } from '../../flow/flow';
import { nodesIn } from '../../ir/walk';

/** What the code calls a record at the place where a fix needs it. */

/** The parameter under which a callee gets its caller's variable. */
function passedAs(name: string, { fn, at, caller }: CallContext): string | undefined {
  const call = nodesIn(caller?.fn?.body?.()).find((node) => node.kind === 'call' && node.at === at);
  if (call?.kind !== 'call') return undefined;
  const place = call.args.findIndex(({ value }) => value.kind === 'name' && value.name === name);
  return place < 0 ? undefined : (call.args[place]?.name ?? fn?.params[place + Number(fn.isExtension ?? false)]?.name);
}

/** The name of a loop's element, in the loop's own function or in one that it calls with the element. */
export function elementAt(loop: StepOf<'each'>, callContext: CallContext): string | undefined {
  const statement = nodesIn(loop.callContext.fn?.body?.()).find((node) => node.kind === 'each' && node.at === loop.at);
  const isNamed =
    statement?.kind === 'each' && (statement.target.kind === 'declare' || statement.target.kind === 'name');
  const own =
    isNamed && 'name' in statement.target && callContext.chain.includes(loop.callContext)
      ? statement.target.name
      : undefined;
  const calls = callContext.chain.slice(loop.callContext.chain.length);
  return calls.reduce((name, link) => name && passedAs(name, link), own?.includes(' ') ? undefined : own);
}
