import { codeRules } from './code-rules';
import { historyRules } from './history';
import type { RuleInfo } from './rule';
import { schemaRules } from './schema-rules';
import { unusedSuppression } from './unused-suppression';

export const rulesById: ReadonlyMap<string, RuleInfo> = new Map(
  [...codeRules, ...historyRules, ...schemaRules, unusedSuppression].map((rule) => [rule.id, rule]),
);
