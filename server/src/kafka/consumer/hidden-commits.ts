import type { FlowEvent, EventOf } from '../../flow/flow';
import type { FunctionDecl } from '../../ir/ir';
import { nodesIn, summaryOf } from '../../ir/walk';
import { taintOf } from '../../engine/taint';
import { contains, type Span } from '../../report/span';
import type { Evaluated } from '../application';
import { ofKind, type Move } from '../model/events';
import { timerCommitsIn } from './background-commits';
import type { Consumer } from './consumer';
import { movesOffsetsOf } from './slicing';
import type { Unseen } from './unseen';

/** Commits that the code has, but that following a record does not meet. */

const nodesAround = ({ poll }: Consumer) =>
  poll.callContext.chain.flatMap((callContext) => nodesIn(callContext.fn?.body?.()));

/** Those on the polled consumer, in the functions that lead to the poll. */
export function unreachedCommits(consumer: Consumer, application: Evaluated): Span[] {
  const { client, poll, moves, calls } = consumer;
  const isMove = (name: string) => ['commit', 'store'].includes(client.profile.calls.consumer[name]?.role ?? '');
  // A listener's poll is its whole method, whose text would make every keystroke in it matter.
  const isReceiver = (name: string) => application.index.reads(poll.call.receiverAt ?? poll.at, name);
  const reached = [...moves, ...ofKind(calls, 'inert')];
  return nodesAround(consumer).flatMap((node) =>
    node.kind === 'call' &&
    node.callee.kind === 'member' &&
    isMove(node.callee.name) &&
    isReceiver(application.text(node.callee.target.at)) &&
    !reached.some((event) => event.at === node.at)
      ? node.at
      : [],
  );
}

/** One in a callback, whose caller is out of sight. */
function commitInCallback(consumer: Consumer, application: Evaluated): Span | undefined {
  const callbacks = nodesAround(consumer).filter(
    (node) => node.kind === 'function' && !consumer.poll.callContext.chain.some(({ fn }) => fn === node.fn),
  );
  return unreachedCommits(consumer, application).find((commit) => callbacks.some(({ at }) => contains(at, commit)));
}

/** An unseen function gets the record, and the polling class has another method that commits one. */
function callbackThatMayCommit({ poll, work }: Consumer, { clientEvents }: Evaluated): EventOf<'call'> | undefined {
  const { fn } = poll.callContext;
  const isOffered = ofKind(clientEvents, 'move').some(
    ({ callContext, how }) =>
      how === 'commit' && fn?.owner && callContext.fn !== fn && callContext.fn?.owner === fn.owner,
  );
  return ofKind(isOffered ? work : [], 'call').find(
    ({ call }) => call.isOfValue && call.args.some((arg) => taintOf(arg)?.isItem),
  );
}

/**
 * One on a consumer of unseen origin, for a record that the loop has queued, or in a function that the loop's code
 * passes on without being seen to call it.
 */
function strayCommit({ client, loop }: Consumer, { events, clientEvents }: Evaluated): Span | undefined {
  const functionsOf = (some: readonly FlowEvent[]) =>
    some.flatMap(({ callContext }) => callContext.chain.flatMap(({ fn }) => fn ?? []));
  const isStray = ({ client: other }: Move) => other.profile === client.profile && !other.origin.isBuilt;
  const running = [...new Set(functionsOf(loop.events))];
  const isPassed = ({ name }: FunctionDecl) =>
    running.map(summaryOf).some(({ mentions, calls }) => mentions.has(name) && !calls.has(name));
  const taken = ofKind(events, 'take').flatMap(({ from, location }) => (loop.handOffs.has(from) ? location : []));
  const isForQueued = ({ to }: Move) => typeof to === 'object' && to.locations.some((each) => taken.includes(each));
  return ofKind(clientEvents, 'move').find(
    (move) => isStray(move) && (isForQueued(move) || functionsOf([move]).some(isPassed)),
  )?.at;
}

/** Why a consumer whose offsets are not seen to move may yet commit. */
export function hiddenCommit(consumer: Consumer, application: Evaluated): Unseen | undefined {
  const { client, loop, run } = consumer;
  const moves = ofKind(application.clientEvents, 'move').filter(
    (move) => move.how !== 'transaction' && movesOffsetsOf(move, client),
  );
  // As when a loop around this one cancels a token that this one is then taken to watch.
  const isNeverPolled = !loop.polls.some((poll) => run.seen.reached.has(poll));
  const at =
    moves.find((move) => isNeverPolled || !loop.events.includes(move))?.at ??
    commitInCallback(consumer, application) ??
    strayCommit(consumer, application);
  if (at) return { what: `when ${application.quote(at)} runs`, places: [at] };
  const callback = callbackThatMayCommit(consumer, application);
  return callback && { what: `whether ${callback.call.name} commits the record`, places: [callback.at] };
}

/** A timer that commits what polls store can pass a record in hand, however well the loop commits. */
export function hiddenByTimer({ client, run }: Consumer, application: Evaluated): Unseen | undefined {
  if (!run.mechanics.storesOnHandOver) return undefined;
  const commit = application.entryFlows
    .flatMap((entryFlow) => timerCommitsIn(entryFlow, client))
    .find(({ to }) => to === 'stored');
  return commit && { what: `when ${application.quote(commit.at)} runs`, places: [commit.at] };
}
