import type { RuleSet } from '../facts';
import { idempotenceConflict } from './idempotence-conflict';
import { ineffectiveConfig } from './ineffective-config';
import { invalidConfig } from './invalid-config';
import { keyIgnoredByPartitioner } from './key-ignored-by-partitioner';
import { missingFlush } from './missing-flush';
import { outboxNotConfirmed } from './outbox-not-confirmed';
import { outputNotConfirmed } from './output-not-confirmed';
import { producerNotDrained } from './producer-not-drained';
import { publishBeforeDbCommit } from './publish-before-db-commit';
import { retriesWithoutIdempotence } from './retries-without-idempotence';
import { sendResultIgnored } from './send-result-ignored';
import { serializerMismatch } from './serializer-mismatch';
import { unreportedSends } from './unreported-sends';
import { weakAcks } from './weak-acks';

export const producerRules: RuleSet = {
  consumer: [outputNotConfirmed],
  application: [
    idempotenceConflict,
    invalidConfig,
    ineffectiveConfig,
    weakAcks,
    retriesWithoutIdempotence,
    missingFlush,
    unreportedSends,
    publishBeforeDbCommit,
    outboxNotConfirmed,
    sendResultIgnored,
    keyIgnoredByPartitioner,
    producerNotDrained,
    serializerMismatch,
  ],
};
