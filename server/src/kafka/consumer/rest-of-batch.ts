import { eventsIn, isRepeating, type FlowEvent, type StepOf } from '../../flow/flow';
import { summaryOfStep } from '../../flow/paths/summary';
import { memoizeWeakByKey } from '../../support/memo';
import { failing, type MachineContext } from './machine-context';
import type { Observations } from './observations';
import { relating, unfollowed, type RecordState } from './record-state';
import { originsOf, sourcesOf } from './uses';

/**
 * Only the followed record's work fails on a path, so no record is seen to wait behind one that failed. Where a loop
 * is left for a record that has been dealt with, as in `catch (e) { await deadLetters.send(record); break; }`, the
 * path goes on for the next record of the batch too.
 */

type Each = StepOf<'each'>;

const batchOf = memoizeWeakByKey((loop: Each, around: MachineContext['around']) =>
  originsOf([...around.keys()], loop.over),
);

const originsOfEvent = memoizeWeakByKey((event: FlowEvent, around: MachineContext['around']) =>
  originsOf([...around.keys()], sourcesOf(event)),
);

/** Every dead letter in the loop takes the record of its own round, and none the whole batch. */
function rescuesOnlyOne(loop: Each, { around }: MachineContext, seen: Observations): boolean {
  const isOfRound = (event: FlowEvent) => originsOfEvent(event, around).has(loop.cursor);
  const deadLetters = summaryOfStep(loop).events.filter((event) => seen.deadLetters.has(event));
  return deadLetters.length > 0 && deadLetters.every(isOfRound);
}

/** Every seek in the loop is for the partition of that round's record, and the group may have put others in the batch. */
function seeksOnlyOne(loop: Each, { around }: MachineContext): boolean {
  const isAssigned = [...around.keys()].some((step) => step.op === 'event' && step.kind === 'assign');
  const seeks = eventsIn(loop.body).filter((event) => event.kind === 'seek');
  return (
    loop.isMixed &&
    !isAssigned &&
    seeks.length > 0 &&
    seeks.every((seek) => seek.to?.locations.includes(loop.cursor) && around.get(seek)?.findLast(isRepeating) === loop)
  );
}

/** The state of the record after this one, if the loop is left before it because this one failed. */
export function nextOfBatch(
  loop: Each,
  state: RecordState,
  context: MachineContext,
  seen: Observations,
): RecordState | undefined {
  const { locations, pendingFailure, isRescue, isOfBatch, isOld } = state;
  const hasOthers = loop.isOverItems && (isOfBatch === true || locations.nearestOf(loop.over) === 'held');
  if (!hasOthers || locations.get(loop.cursor) !== 'this') return undefined;
  const isDealtWith = pendingFailure ? seen.giveUpOf(pendingFailure) : isRescue && rescuesOnlyOne(loop, context, seen);
  if (!isDealtWith && !state.isRewound) return undefined;
  // `consumer.seek(partition, record.offset()); break;` fetches the rest again, but only that of its own partition.
  const seeks = state.isRewound === true || eventsIn(loop.body).some(({ kind }) => kind === 'seek');
  if (seeks && !seeksOnlyOne(loop, context)) return undefined;

  const offset = context.mechanics.storesOnHandOver ? 'stored' : 'unmoved';
  const batch = batchOf(loop, context.around);
  const next = locations.all
    .filter(({ location }) => batch.has(location) || location === context.client.position)
    .reduce<RecordState>((each, { location, relation }) => relating(each, location, relation), {
      ...unfollowed,
      locations: context.noRelations,
    });
  const { touched, taskDepth } = state;
  return failing({ ...next, isFollowed: true, isOld, isOfBatch, offset, touched, taskDepth }, 'abandoned', loop);
}
