import type { ProducerPhrases } from '../checks/checks';
import type { CallSpec } from '../profile';
import { usualCalls } from '../tables';

/** The calls that all three Python producers spell alike. */

export const transactionCalls: Record<string, CallSpec> = {
  begin_transaction: usualCalls.begin,
  send_offsets_to_transaction: usualCalls.sendOffsets,
  commit_transaction: usualCalls.commitTransaction,
  abort_transaction: usualCalls.abort,
};

export const transactionPhrases = (prefix: '' | 'await '): ProducerPhrases => ({
  flush: (producer) => `${prefix}${producer}.flush()`,
  begin: (producer) => `${prefix}${producer}.begin_transaction()`,
  commit: (producer) => `${prefix}${producer}.commit_transaction()`,
  abort: (producer) => `${prefix}${producer}.abort_transaction()`,
});
