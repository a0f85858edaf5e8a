import type { StepOf } from '../../flow/flow';
import type { FunctionDecl } from '../../ir/ir';
import { callAt, nodesHolding, parentOf } from '../../ir/parents';
import { functionsOf, lastName } from '../../ir/walk';
import { contains, type Span } from '../../report/span';
import { memoizeWeak } from '../../support/memo';
import type { Evaluated } from '../application';
import { startsAround } from '../effects/order';
import { isEvent, isWithin, outwards, sitesOf, type Site } from '../effects/sites';
import { voidCallbackTakers } from '../effects/vocabulary';
import { ofKind, type Send } from '../model/events';
import { catchesAround } from '../reactions';
import type { Producer } from './producer';

/** Whether and where the code learns how a send has ended. */

export const sendSitesOf = memoizeWeak((producer: Producer): Site<Send>[] =>
  ofKind(producer.events, 'send')
    .flatMap((send) => sitesOf(producer.application).get(send) ?? [])
    .filter(isEvent('send')),
);

/** The send is made for a record that a consumer has read. */
export const isInConsumer = ({ round: [first] }: Site): boolean => first !== undefined && isEvent('poll')(first);

/** A send whose task nothing waits for. */
export interface Abandoned {
  readonly start: StepOf<'start'>;
  /** The call that drops the task. */
  readonly at: Span;
  /** The code has an `await` that does not wait for the delivery, or whose failure no caller gets. */
  readonly seemsToWait: boolean;
  /** `at` is a call such as `forEach`, which a loop that waits can replace. */
  readonly isInLoopCall?: boolean;
}

/** `rows.ForEach(async row => …)`, `new Timer(async _ => …)` and `watcher.Changed += async …` */
function isVoidCallback(lambda: FunctionDecl, { index }: Evaluated): boolean {
  const module = index.modules.module(lambda.at.file);
  const outer = module && functionsOf(module).findLast(({ at }) => contains(at, lambda.at));
  const node = nodesHolding(outer, lambda.at).find((each) => each.kind === 'function' && each.fn === lambda);
  const taker = outer && node && parentOf(outer, node);
  if (taker?.kind === 'assign') return taker.operator === '+';
  const name = taker?.kind === 'call' ? lastName(taker.callee) : taker?.kind === 'new' ? taker.type?.name : undefined;
  return name !== undefined && voidCallbackTakers.test(name);
}

function abandonedAt(
  { step: start }: Site<StepOf<'start'>>,
  send: Send,
  application: Evaluated,
): Abandoned | undefined {
  const { at, id, how, callContext } = start;
  const { fn } = callContext;
  const call = callAt(fn, at);
  const use = fn && call && parentOf(fn, call);
  const isLambda = id.fn?.name === '' && id.fn.isAsync;
  if (isLambda && id.fn && isVoidCallback(id.fn, application))
    return { start, at, seemsToWait: true, isInLoopCall: call !== undefined && contains(at, id.fn.at) };
  // `void Measure(Action work) { work(); }`
  const isParameter = fn?.params.some(({ name }) => call?.callee.kind === 'name' && call.callee.name === name);
  if (isLambda && isParameter && use?.kind === 'expression') return { start, at, seemsToWait: true };
  if (how === 'detached') return id.fn?.isAsync ? { start, at, seemsToWait: false } : undefined;
  // A call on the task, such as `whenComplete` or `add_errback`, gets its failure.
  if (call?.callee.kind === 'member' && contains(call.callee.at, send.at)) return undefined;
  const isHandedBack = use?.kind === 'return' && id.droppedAt === callContext.at;
  if (!id.droppedAt || (id.droppedAt !== at && !isHandedBack)) return undefined;
  return { start, at: id.droppedAt, seemsToWait: at === send.at && send.call.use === 'awaited' };
}

export const joinOf = ({ step: { id }, round }: Site<StepOf<'start'>>): Site | undefined =>
  round.find(({ step }) => step.op === 'join' && step.ids.includes(id));

/** The innermost task around a send that nothing waits for, if the code shows that it is dropped. */
export function abandonmentOf(site: Site<Send>, application: Evaluated): Abandoned | undefined {
  const loose = startsAround(site).find((start) => !joinOf(start));
  return loose && abandonedAt(loose, site.step, application);
}

/** The failure of a send reaches a catch clause before it leaves this task. */
export const isCaughtWithin = (site: Site<Send>, start: StepOf<'start'>): boolean =>
  catchesAround(site).some(({ attempt }) =>
    outwards(site).some((each) => each.step === start && isWithin(attempt, each)),
  );

/** Something listens for the outcome of all of a producer's sends. */
export const hasListener = memoizeWeak(({ configuration, application: { index } }: Producer): boolean => {
  const { deliveryListener = [] } = configuration.checks;
  return deliveryListener.some((word) => index.filesWith(word).length > 0);
});
