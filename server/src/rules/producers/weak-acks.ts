import { isWeak } from '../../kafka/clients/checks/conflicts';
import { configurationsOf } from '../../kafka/producer/configurations';
import { fix, forJudgement, type ApplicationFacts } from '../facts';
import type { Rule } from '../rule';
import { configuring, conflictsIn, isLossyByChoice } from './config-findings';

export const weakAcks: Rule<ApplicationFacts> = {
  id: 'weak-acks',
  severity: 'info',
  summary: 'A record counts as sent before all replicas have it.',
  remedy: 'Wait for all replicas.',
  *check(facts) {
    for (const config of configurationsOf(facts.application)) {
      const acks = config.value('acks');
      const isByDefault = config.explicit('acks') === undefined;
      // Where the default is weak, asking for idempotence raises it.
      const isRaised =
        isByDefault && Boolean(config.explicit('enable.idempotence') || config.explicit('transactional.id'));
      if (config.side !== 'producer' || !isWeak(acks) || isRaised || (!isByDefault && isLossyByChoice(config)))
        continue;
      if (conflictsIn(config, config).some(({ key }) => key === 'acks')) continue;
      const name = config.nameOf('acks');
      const who = acks === '0' ? 'no broker' : 'only the leader';
      yield {
        at: config.placeOf('acks'),
        message: `${name}${isByDefault ? ' is not set, and its default' : ''} lets a send succeed when ${who} has the record, so a broker failure loses it; wait for all replicas.`,
        timeline: [
          `The send succeeds while ${who} has the record.`,
          'The leader fails before a follower has copied it.',
          'The new leader never had the record, and nobody sends it again.',
        ],
        fixes: forJudgement(
          !isByDefault,
          fix(facts, 'Wait for all replicas', configuring(facts, config, 'acks', 'all')),
        ),
      };
    }
  },
};
