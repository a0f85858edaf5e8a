import { objectsIn } from '../../engine/values';
import { purposeOf } from '../../engine/verbs';
import { eventsIn, isRepeating, visitSteps, type EventOf, type Flow } from '../../flow/flow';
import { ofKind } from '../model/events';
import type { Consumer } from './consumer';
import type { Unseen } from './unseen';

/** The innermost loop around a consumer's poll, with all that slicing leaves out. */
function roundOf({ loop, poll }: Consumer): Flow {
  let round: Flow = [];
  visitSteps(loop.entryFlow.flow, (step, around) => {
    if (step === poll) round = around.findLast(isRepeating)?.body ?? [];
  });
  return round;
}

/** It is given an object that the same round has made. */
function writesSomething({ call }: EventOf<'call'>, madeIn: ReadonlySet<string>): boolean {
  const purpose = purposeOf(call);
  const isMade = objectsIn(call.args).some(({ at, home, inputs }) => (home ?? inputs) && at && madeIn.has(at.file));
  return isMade && (purpose === 'stores' || purpose === 'events');
}

/**
 * The code parses a record and writes something, yet none of the record is seen to go there. More likely than not, its way
 * was lost, as it is through reflection, and finding no loss then proves nothing.
 */
export function hiddenWork(consumer: Consumer): Unseen | undefined {
  const { work, loop } = consumer;
  if (work.some(({ kind }) => kind !== 'log') || ofKind(loop.events, 'parse').length === 0) return undefined;
  const events = eventsIn(roundOf(consumer));
  const rest = events.slice(events.findIndex(({ kind }) => kind === 'parse'));
  const files = new Set(rest.map(({ at }) => at.file));
  const write = ofKind(rest, 'call').find((event) => !event.taint && writesSomething(event, files));
  return write && { what: `whether ${write.call.name} is given the record`, places: [write.at] };
}
