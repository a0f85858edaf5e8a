import { canSucceed, isRepeating, type Step } from '../../flow/flow';
import { ofKind } from '../model/events';
import type { Consumer } from './consumer';
import type { Unseen } from './unseen';

/**
 * An iterator that moves the positions as it fetches has passed the waiting records of the other partitions. So a commit of
 * the positions is right only with one partition, and the code does not show how many there are.
 */
export function hiddenByReadAhead({ client, poll, run, loop }: Consumer): Unseen | undefined {
  const version = client.profile.iteratorReadsAheadIn;
  if (version === undefined || poll.isBatch) return undefined;
  const closes = run.mechanics.autoCommit === 'poll' ? ofKind(loop.events, 'close') : [];
  const commit =
    run.moves.find(({ to }) => to === 'position') ?? closes.find((each) => each.commits && each.client === client);
  return (
    commit && {
      what: `whether ${commit.call.name} passes other partitions’ records, which the iterator of ${version} has only fetched`,
      places: [commit.at],
    }
  );
}

/** Those versions also drop what one poll had fetched before a deserializer raised, which matters if the loop goes on. */
export function hiddenByFailedPoll({ client, poll, loop }: Consumer): Unseen | undefined {
  const version = client.profile.iteratorReadsAheadIn;
  const deserializer = client.settings.written.find(({ name }) => name.endsWith('deserializer'));
  const around = loop.around.get(poll) ?? [];
  const goesOn = (step: Step, depth: number) =>
    step.op === 'try' && around.slice(0, depth).some(isRepeating) && step.handlers.some(({ body }) => canSucceed(body));
  return version !== undefined && deserializer && around.some(goesOn)
    ? { what: `which records ${version} passes when ${deserializer.name} raises`, places: [poll.at] }
    : undefined;
}
