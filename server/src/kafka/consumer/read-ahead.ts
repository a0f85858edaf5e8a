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
