import type { ApplicationSummary } from '../../topics/summary';
import { groupRenamed } from './group-renamed';
import { guaranteeWeakened } from './guarantee-weakened';
import { jsonContractChanged } from './json-contract-changed';

export const historyRules = [guaranteeWeakened, groupRenamed, jsonContractChanged];

/** Whether any past could make one of these rules fire. Otherwise git need not be asked. */
export const dependsOnPast = ({ consumers, contracts }: ApplicationSummary): boolean =>
  contracts.length > 0 || consumers.length > 0;
