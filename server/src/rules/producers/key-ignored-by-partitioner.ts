import { headOf } from '../../kafka/consumer/verdict';
import { outgoingOf } from '../../kafka/effects/payloads';
import { isInCatch, type Site } from '../../kafka/effects/sites';
import type { Send } from '../../kafka/model/events';
import { extentOf, type Configuration } from '../../kafka/producer/configurations';
import { sendSitesOf } from '../../kafka/producer/deliveries';
import { keylessPartitionerOf, type KeylessPartitioner } from '../../kafka/producer/partitioners';
import { producersOf } from '../../kafka/producer/producer';
import { optionsOf } from '../../engine/values';
import type { Intent } from '../../report/intent';
import { fix, forJudgement, type ApplicationFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';
import { removing } from './config-findings';

/** A key that is missing or random has no order to keep, and nor has a dead letter's. */
function needsOrder(site: Site<Send>): boolean {
  const { key, isPlaced } = outgoingOf(site) ?? {};
  if (!key || isPlaced || isInCatch(site) || site.step.reportsFailure) return false;
  return optionsOf(key.value).some((option) =>
    option.kind === 'literal' ? Boolean(option.value) : option.kind === 'object' && !option.randomAt,
  );
}

function hashing(
  { application }: ApplicationFacts,
  { settings }: Configuration,
  { row, written }: KeylessPartitioner,
): Intent | undefined {
  if (!row.hashing) return removing(written);
  const at = written ? written.definition.valueAt : settings.config?.at;
  if (!at) return undefined;
  const imports = application.index.modules.module(at.file)?.imports ?? [];
  const text = row.hashing(imports.find(({ from }) => settings.profile.namespaces.includes(from))?.local);
  if (!written) return { to: 'addEntry', at, name: row.settings[0] ?? '', value: text, isKey: false };
  // The place of `&kafka.LeastBytes{}` begins after its `&`.
  const wider = { ...at, start: at.start - 1 };
  return { to: 'replace', at: application.text(wider).startsWith('&') ? wider : at, text };
}

export const keyIgnoredByPartitioner: Rule<ApplicationFacts> = {
  id: 'key-ignored-by-partitioner',
  severity: 'warning',
  summary: 'Records have a key, but the producer picks their partition without looking at it.',
  remedy: 'Use a partitioner that hashes the key.',
  *check(facts) {
    for (const producer of producersOf(facts.application)) {
      const { configuration } = producer;
      const partitioner = keylessPartitionerOf(configuration);
      const send = partitioner && sendSitesOf(producer).find(needsOrder)?.step;
      if (!send) continue;
      const { row, written } = partitioner;
      const cause = written ? `This ${written.name} ignores the key` : `With no ${row.settings[0]}, the key is ignored`;
      yield {
        at: (written && extentOf(written)) ?? headOf(facts.application, configuration.at),
        message: `${cause}, so records with one key spread over partitions and lose their order; hash the key.`,
        trace: [step(send, 'a record with a key is sent here')],
        timeline: [
          `${send.call.name} sends “opened” and then “closed”, with the same key.`,
          'They go to two partitions.',
          'A reader gets “closed” first, and ends at “opened”.',
        ],
        // Other writers of the topic may hash in another way, and one busy key would fill one partition.
        fixes: forJudgement(
          true,
          fix(
            facts,
            'Hash the key, which changes the partitions that records go to',
            hashing(facts, configuration, partitioner),
          ),
        ),
      };
    }
  },
};
