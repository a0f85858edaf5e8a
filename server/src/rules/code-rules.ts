import type { Finding } from '../report/finding';
import { autoOffsetStore } from './consumers/auto-offset-store';
import { batchCommittedEarly } from './consumers/batch-committed-early';
import { closeCommitsUnprocessed } from './consumers/close-commits-unprocessed';
import { commitBeforeHandler } from './consumers/commit-before-handler';
import { commitOffByOne } from './consumers/commit-off-by-one';
import { committedOffsetIgnored } from './consumers/committed-offset-ignored';
import { consumeNotLooped } from './consumers/consume-not-looped';
import { consumerDiesSilently } from './consumers/consumer-dies-silently';
import { consumerNotClosed } from './consumers/consumer-not-closed';
import { failureSkipsRecord } from './consumers/failure-skips-record';
import { handlerOutlastsTimeout } from './consumers/handler-outlasts-timeout';
import { implicitOffsetReset } from './consumers/implicit-offset-reset';
import { modeMismatch } from './consumers/mode-mismatch';
import { nullRecordField } from './consumers/null-record-field';
import { offeredOwnOffset, offeredRefusal } from './consumers/offered-calls';
import { offsetNeverCommitted } from './consumers/offset-never-committed';
import { partialBatchCommit } from './consumers/partial-batch-commit';
import { poisonPillBlocks } from './consumers/poison-pill-blocks';
import { retriesExhaustedSkip } from './consumers/retries-exhausted-skip';
import { sharedConsumerCommits } from './consumers/shared-consumer-commits';
import { storeOffsetThrows } from './consumers/store-offset-throws';
import { unawaitedHandler } from './consumers/unawaited-handler';
import { unstableGroupId } from './consumers/unstable-group-id';
import { duplicateRules } from './duplicates';
import type { ApplicationFacts, ConsumerFacts } from './facts';
import { waitingTogether } from './fixes/together';
import { frameworkRules } from './frameworks';
import { withAdvice } from './frameworks/advice';
import { oneForEachCause, withCallsFromLoop } from './one-cause';
import { decidesMode, foremostOnConsumer } from './precedence';
import { producerRules } from './producers';
import { runRules, type Rule, type RuleInfo } from './rule';
import { transactionRules } from './transactions';

const sets = [frameworkRules, producerRules, transactionRules, duplicateRules];

const consumerRules: readonly Rule<ConsumerFacts>[] = [
  unawaitedHandler,
  commitBeforeHandler,
  autoOffsetStore,
  storeOffsetThrows,
  failureSkipsRecord,
  closeCommitsUnprocessed,
  retriesExhaustedSkip,
  batchCommittedEarly,
  partialBatchCommit,
  sharedConsumerCommits,
  commitOffByOne,
  offsetNeverCommitted,
  committedOffsetIgnored,
  implicitOffsetReset,
  unstableGroupId,
  handlerOutlastsTimeout,
  consumerNotClosed,
  poisonPillBlocks,
  nullRecordField,
  consumerDiesSilently,
  ...sets.flatMap((set) => set.consumer),
];

const applicationRules = [
  consumeNotLooped,
  offeredOwnOffset,
  offeredRefusal,
  ...sets.flatMap((set) => set.application),
];

export const codeRules: readonly RuleInfo[] = [
  ...new Map([...consumerRules, modeMismatch, ...applicationRules].map((rule) => [rule.id, rule])).values(),
];

const rankOf = ({ rule }: Finding): number => consumerRules.findIndex(({ id }) => id === rule);

export function checkConsumer(facts: ConsumerFacts): Finding[] {
  const { consumer, declared } = facts;
  const isJudged = consumer.client.origin.unjudged === undefined;
  const chosen = declared?.mode === consumer.mode ? consumer.mode : undefined;
  const found = runRules(isJudged ? consumerRules : [], facts);
  const foremost = foremostOnConsumer(found, chosen).flatMap((finding) => withAdvice(facts, finding));
  const nearestFirst = foremost
    .map((finding) => withCallsFromLoop(consumer, finding))
    .sort((a, b) => (a.depth ?? 0) - (b.depth ?? 0));
  const findings = waitingTogether(oneForEachCause(nearestFirst)).sort((a, b) => rankOf(a) - rankOf(b));
  const mismatches = runRules([modeMismatch], { ...facts, causes: findings.filter(decidesMode) });
  return [...findings, ...mismatches].map((finding) => ({ ...finding, consumers: [consumer.poll.at] }));
}

export const checkApplication = (facts: ApplicationFacts): Finding[] => runRules(applicationRules, facts);
