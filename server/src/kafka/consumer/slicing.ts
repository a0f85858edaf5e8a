import { eventsIn, isRepeating, visitSteps, type FlowEvent, type Flow, type Step } from '../../flow/flow';
import { type AbstractLocation } from '../../engine/taint';
import { givesUpPartitions, isClientEvent, type Move, type Poll } from '../model/events';
import type { Client } from '../model/client';
import { groupOwnersOf } from '../model/group-owners';
import { sliceOf, surroundings, type Slice } from '../../flow/paths/slice';
import { sourcesOf } from './uses';

export interface Sliced {
  readonly slice: Slice;
  readonly around: ReadonlyMap<Step, readonly Step[]>;
}

export function movesOffsetsOf(event: Move, client: Client): boolean {
  const owners = event.how === 'transaction' ? groupOwnersOf(event) : [event.client];
  return owners.length === 0 || owners.includes(client);
}

/** A cancellation ahead of the polling loop is of an earlier token, or in a callback that runs later. */
function cancellationsAhead(flow: Flow, polls: readonly Poll[]): Set<FlowEvent> {
  const stops = new Map<FlowEvent, readonly Step[]>();
  let loops: readonly Step[] | undefined;
  visitSteps(flow, (step, around) => {
    if (loops || step.op !== 'event') return;
    if (step.kind === 'poll' && polls.includes(step)) loops = around.filter(isRepeating);
    if (step.kind === 'stop' && step.how !== 'exit') stops.set(step, [...around]);
  });
  return new Set([...stops].flatMap(([stop, around]) => (loops?.every((loop) => !around.includes(loop)) ? stop : [])));
}

/** A flow cut down to one consumer: its calls, and all that touches the locations in `reach`. */
export function sliceFor(
  flow: Flow,
  client: Client,
  polls: readonly Poll[],
  reach: ReadonlySet<AbstractLocation>,
): Sliced {
  // Where a variable holds one of several consumers, a call on it is a call on this one.
  const narrows = (options: readonly Flow[]) => {
    const clients = options.map((option) =>
      eventsIn(option).flatMap((event) =>
        isClientEvent(event) && event.client.origin.side === 'consumer' ? event.client : [],
      ),
    );
    const own = options.filter((_, position) => clients[position]?.includes(client));
    return own.length > 0 && clients.every((each) => each.length > 0) ? own : options;
  };
  const ahead = cancellationsAhead(flow, polls);
  const keeps = (event: FlowEvent) => {
    if (event.kind === 'poll') return polls.includes(event);
    if (event.kind === 'move') return movesOffsetsOf(event, client);
    if (event.kind === 'hold' && reach.has(event.location)) return true;
    if (sourcesOf(event).some((source) => reach.has(source))) return true;
    if (isClientEvent(event))
      return (
        (event.kind !== 'inert' || givesUpPartitions(event)) &&
        event.kind !== 'send' &&
        (event.client === client || event.client.origin.side === 'producer')
      );
    if (event.kind === 'doubt') return event.taint === undefined;
    return (
      event.kind === 'wait' ||
      event.kind === 'signal' ||
      (event.kind === 'stop' && !ahead.has(event)) ||
      event.kind === 'fail'
    );
  };
  const slice = sliceOf(flow, keeps, narrows);
  return { slice, around: surroundings(slice.flow) };
}
