import type { FunctionDecl } from '../../ir/ir';
import { functionsUsing } from '../../index/callers';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { derived } from '../../engine/evaluate/operators';
import type { Call } from '../../engine/extension';
import { lastName, nodesIn, type IrNode } from '../../ir/walk';
import { guarded } from '../../engine/library/failures-as-values';
import { anyOf } from '../../engine/library/table';
import { derivedTaint, hasContent, taintOf } from '../../engine/taint';
import { Obj, type Value } from '../../engine/values';
import { closuresIn } from '../../engine/contents';

const isFailing = (node: IrNode): boolean =>
  node.kind === 'member' && node.name === 'error' && /^(?:Mono|Flux)$/.test(lastName(node.target) ?? '');

/** The operators that decide when a reactive chain's work happens, and who learns that it failed. */
export function callReactive(call: Call, ev: Evaluator): Value | undefined {
  const { name, receiver, args, at } = call;
  if (
    !receiver ||
    !/^(?:subscribe|onError(?:Resume|Return|Complete|Continue))$/.test(name) ||
    !hasContent(taintOf(receiver))
  )
    return undefined;
  const chain = derived([receiver], at);
  // The chain does its work once it is subscribed to, on another thread.
  if (name === 'subscribe')
    return ev.start(at, name, 'task', () => ev.callLibrary({ ...call, receiver: chain, use: 'dropped' }));

  const [fn] = closuresIn(args);
  const isForSomeFailures = args.length > (name === 'onErrorComplete' ? 0 : 1);
  if (isForSomeFailures || nodesIn(fn?.fns[0]?.body?.()).some(isFailing)) return undefined;
  guarded(
    ev,
    at,
    () =>
      ev.callLibrary({ ...call, name: 'the reactive chain', receiver: chain, args: [], syntax: [], use: 'dropped' }),
    (failure) => fn && ev.callBack(fn, [failure], at),
  );
  return chain;
}

const leavesThread = anyOf('publishOn runOn (buffer|window|delay|sample|flatMap|concatMap|switchMap)\\w*');

/** The names in a chain of calls, from its last call back to where it starts. */
function linksOf(node: IrNode): string[] {
  if (node.kind === 'call') return linksOf(node.callee);
  return node.kind === 'member' ? [node.name, ...linksOf(node.target)] : [lastName(node) ?? ''];
}

/** The chain that subscribes to a sink: in its own file, or elsewhere through a method that gives its flux. */
function subscriptionTo({ index }: Evaluator, sink: string | undefined, file: string): string[] | undefined {
  const chainsIn = (fn: FunctionDecl) => nodesIn(fn.body?.()).map(linksOf);
  const isOfSink = (links: string[]) => links.includes('asFlux') && links[links.indexOf('asFlux') + 1] === sink;
  const givers = functionsUsing(index, file, ['asFlux']).filter((fn) => chainsIn(fn).some(isOfSink));
  const elsewhere = givers.flatMap(({ name, owner }) =>
    index
      .filesWith(owner?.name ?? name)
      .flatMap((each) => functionsUsing(index, each, [name]))
      .flatMap(chainsIn)
      .filter((links) => links.includes(name)),
  );
  return [...givers.flatMap(chainsIn).filter(isOfSink), ...elsewhere].find(([last]) => last === 'subscribe');
}

/** A sink that the workspace subscribes to feeds that chain. One whose flux is only handed out serves onlookers. */
export function emitToSink(call: Call, ev: Evaluator): Value | undefined {
  const { name, args, at, receiverAt } = call;
  if ((name !== 'tryEmitNext' && name !== 'emitNext') || !hasContent(derivedTaint(args))) return undefined;
  const written = nodesIn(ev.frame.fn?.body?.()).find((node) => node.at === receiverAt);
  const sink = written && lastName(written);
  const chain = subscriptionTo(ev, sink, at.file);
  if (!chain) return undefined;
  const work = () => ev.callLibrary({ ...call, name: 'the subscriber', use: 'dropped' });
  if (chain.some((link) => leavesThread.test(link))) ev.start(at, name, 'detached', work);
  else guarded(ev, at, work, () => undefined, [], 'do the work here, since a sink does not report the failure');
  return new Obj({ at });
}
