import { isRepeating, visitSteps, type Act, type Flow, type Step } from '../../program/flow';
import { type Carrier } from '../../program/taint';
import { givesUpPartitions, isClientAct, type Move, type Poll } from '../model/acts';
import type { Client } from '../model/client';
import { groupOwnersOf } from '../model/producer-calls';
import { sliceOf, surroundings, type Slice } from '../paths/slice';
import { sourcesOf } from './uses';

export interface Sliced {
  readonly slice: Slice;
  readonly around: ReadonlyMap<Step, readonly Step[]>;
}

export function movesOffsetsOf(act: Move, client: Client): boolean {
  const owners = act.how === 'transaction' ? groupOwnersOf(act) : [act.client];
  return owners.length === 0 || owners.includes(client);
}

/** A cancellation ahead of the polling loop is of an earlier token, or in a callback that runs later. */
function cancellationsAhead(flow: Flow, polls: readonly Poll[]): Set<Act> {
  const stops = new Map<Act, readonly Step[]>();
  let loops: readonly Step[] | undefined;
  visitSteps(flow, (step, around) => {
    if (loops || step.op !== 'act') return;
    if (step.kind === 'poll' && polls.includes(step)) loops = around.filter(isRepeating);
    if (step.kind === 'stop' && step.how !== 'exit') stops.set(step, [...around]);
  });
  return new Set([...stops].flatMap(([stop, around]) => (loops?.every((loop) => !around.includes(loop)) ? stop : [])));
}

/** A flow cut down to one consumer: its calls, and all that touches the carriers in `reach`. */
export function sliceFor(flow: Flow, client: Client, polls: readonly Poll[], reach: ReadonlySet<Carrier>): Sliced {
  // Where a variable holds one of several consumers, a call on it is a call on this one.
  const narrows = (options: readonly Flow[]) => {
    const clients = options.map((option) =>
      option.flatMap((step) => (step.op === 'act' && isClientAct(step) ? step.client : [])),
    );
    const own = options.filter((_, position) => clients[position]?.includes(client));
    return own.length > 0 && clients.every((each) => each.length > 0) ? own : options;
  };
  const ahead = cancellationsAhead(flow, polls);
  const keeps = (act: Act) => {
    if (act.kind === 'poll') return polls.includes(act);
    if (act.kind === 'move') return movesOffsetsOf(act, client);
    if (act.kind === 'hold' && reach.has(act.carrier)) return true;
    if (sourcesOf(act).some((source) => reach.has(source))) return true;
    if (isClientAct(act))
      return (
        (act.kind !== 'inert' || givesUpPartitions(act)) &&
        act.kind !== 'send' &&
        (act.client === client || act.client.blueprint.side === 'producer')
      );
    if (act.kind === 'doubt') return act.taint === undefined;
    return (
      act.kind === 'wait' || act.kind === 'signal' || (act.kind === 'stop' && !ahead.has(act)) || act.kind === 'fail'
    );
  };
  const slice = sliceOf(flow, keeps, narrows);
  return { slice, around: surroundings(slice.flow) };
}
