import type { Given } from '../../kafka/clients/checks/checks';
import { configurationsOf, type Configuration } from '../../kafka/producer/configurations';
import type { Fix } from '../../report/finding';
import { fix, forJudgement, type ApplicationFacts } from '../facts';
import { isConfigurable } from '../fixes/set-setting';
import type { Rule } from '../rule';
import { configuring, conflictsIn } from './config-findings';

const IDEMPOTENCE = 'enable.idempotence';

/** Also changes whatever the client would then refuse. */
function enabling(facts: ApplicationFacts, config: Configuration): Fix[] {
  const enabled: Given = {
    value: (key) => key === IDEMPOTENCE || config.value(key),
    explicit: (key) => key === IDEMPOTENCE || config.explicit(key),
  };
  const conflicts = conflictsIn(config, enabled).filter((conflict) => conflict.idempotence);
  const mayConflict = config.checks.conflicts?.some(
    ({ key, idempotence }) => idempotence && config.settings.get(key)?.source === 'unseen',
  );
  if (mayConflict) return [];
  const also = conflicts.map(({ key, instead }) => `, and set ${config.nameOf(key)} to ${String(instead)}`);
  const turningOn = configuring(facts, config, IDEMPOTENCE, true);
  // Settings that other producers share are copied, which an owner would rather change for all.
  const isCopied = turningOn?.some(({ to, at }) => to === 'replace' && at === config.client?.origin.configAt);
  // Some brokers refuse idempotence, which is a reason to turn it off in so many words.
  const isChosen = config.written(IDEMPOTENCE) !== undefined;
  // Another class may set other acks through the same code, and a library's producer is not this application's alone.
  const acks = config.written('acks')?.definition;
  const mayBeShared =
    (acks !== undefined && (!acks.valueAt || isConfigurable(facts.application, acks.valueAt))) ||
    !facts.application.index.application.owns(config.placeOf('retries').file);
  return forJudgement(
    isChosen ||
      mayBeShared ||
      isCopied === true ||
      conflicts.length > 0 ||
      config.checks.isIdempotenceExperimental === true,
    fix(
      facts,
      `Enable idempotence${also.join('')}`,
      turningOn,
      ...conflicts.map(({ key, instead }) => configuring(facts, config, key, instead)),
    ),
  );
}

export const retriesWithoutIdempotence: Rule<ApplicationFacts> = {
  id: 'retries-without-idempotence',
  severity: 'hint',
  summary: 'The producer’s retries can duplicate or reorder records.',
  remedy: 'Enable idempotence.',
  *check(facts) {
    for (const config of configurationsOf(facts.application)) {
      const isPlain = config.value(IDEMPOTENCE) === false && !config.written('transactional.id');
      // A config whose client is out of sight may still be changed before it is used.
      const isStated = config.client !== undefined || config.explicit('retries') !== undefined;
      const retries = config.settings.get('retries') ? config.value('retries') : Infinity;
      if (config.side !== 'producer' || !isPlain || !isStated || !retries) continue;
      yield {
        at: config.placeOf(config.written(IDEMPOTENCE) ? IDEMPOTENCE : 'retries'),
        message: `This producer retries without idempotence, so a retry can duplicate or reorder records; turn ${config.nameOf(IDEMPOTENCE)} on.`,
        timeline: [
          'The broker writes a record, and its acknowledgement is lost.',
          'The producer sends the record again.',
          'The broker cannot tell, and writes it twice.',
        ],
        fixes: enabling(facts, config),
      };
    }
  },
};
