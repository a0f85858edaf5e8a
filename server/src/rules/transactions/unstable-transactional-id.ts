import { ofKind } from '../../kafka/model/events';
import { producersOf } from '../../kafka/producer/producer';
import type { ApplicationFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';
import { pollsFeeding } from './places';

const ID = 'transactional.id';

export const unstableTransactionalId: Rule<ApplicationFacts> = {
  id: 'unstable-transactional-id',
  severity: 'hint',
  summary: 'The transactional id is random, so a restart does not fence the run before it.',
  remedy: 'Give each instance an id that survives its restarts.',
  *check(facts) {
    for (const producer of producersOf(facts.application)) {
      const { configuration } = producer;
      const at = configuration.randomAt(ID);
      if (!at) continue;
      const unfenced = ofKind(producer.events, 'move').find(
        ({ call }) => configuration.checks.fencesByGroup?.(call) === false,
      );
      const harm = unfenced
        ? 'nothing fences a zombie and outputs can repeat'
        : 'readers wait until a crashed transaction times out';
      yield {
        at: configuration.placeOf(ID),
        severity: unfenced ? 'warning' : 'hint',
        message: `${configuration.nameOf(ID)} is new on every start, so ${harm}; give each instance an id that survives its restarts.`,
        consumers: pollsFeeding(facts, producer),
        trace: [
          step({ at }, 'this differs on every start'),
          ...(unfenced ? [step(unfenced, 'the group does not fence these offsets')] : []),
        ],
        timeline: [
          'The process stalls or stops with a transaction open.',
          'Its successor starts under another id, so the broker does not end that transaction.',
          unfenced
            ? 'Both commit outputs for the same records.'
            : 'Readers of committed records wait until it times out.',
        ],
      };
    }
  },
};
