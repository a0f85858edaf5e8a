import type { Fix } from '../../../report/finding';
import { canUndo } from '../../facts';
import { checksDirection, inTimeOrder } from '../../settings';
import { quote } from '../../wording';
import { formerSelf } from '../evolution/changes';
import { changeBehind, type DatedFailure } from '../evolution/explain-break';
import { canRead } from '../evolution/resolution';
import type { AvroFacts } from '../facts';
import type { Field } from '../model';
import { formerDefault } from './corrections';
import { notationOf } from './notation';
import {
  addFieldAlias,
  addTypeAlias,
  emptyDefault,
  giveDefault,
  renameTypeBack,
  restoreField,
  restoreSymbols,
  revertField,
  withoutAliases,
} from './repairs';

/** Best first. An alias helps new readers only, so it gives way where old readers must go on working. */
export function fixesOfBreak(facts: AvroFacts, it: DatedFailure): Fix[] {
  const { cause } = it;
  const isBackward = it.direction === 'backward';
  const undo = (fixes: Fix[]) => (canUndo(facts, it.schemas) ? fixes : []);
  switch (cause.kind) {
    case 'missing-field':
      return fixesOfMissingField(facts, it, cause.field);
    case 'alias-clash': {
      const names = cause.matches.slice(1).map((field) => field.name);
      const title = `Remove the alias that makes ${quote(cause.field.name)} ambiguous`;
      return isBackward
        ? [{ title, edits: notationOf(cause.field).setMembers(cause.field, withoutAliases(cause.field, names)) }]
        : [];
    }
    case 'symbols':
      return isBackward ? [restoreSymbols(inTimeOrder(it, cause))] : [];
    case 'name': {
      const types = inTimeOrder(it, cause);
      const back = undo(renameTypeBack(facts.schema, types));
      return isBackward ? aliasOrUndo(facts, [addTypeAlias(types)], back) : back;
    }
    case 'size': {
      const { before, after } = inTimeOrder(it, cause);
      return undo([
        {
          title: `Restore the size ${before.size}`,
          edits: notationOf(after).setMembers(after, { size: String(before.size) }),
        },
      ]);
    }
    case 'type': {
      const step = it.trail.at(-1);
      return step ? undo(revertField(it.schemas, inTimeOrder(it, step))) : [];
    }
  }
}

const keepsOldReaders = ({ mode, settings }: AvroFacts): boolean =>
  checksDirection(mode, 'forward') || (settings.rollout ?? 'consumers-first') !== 'consumers-first';

const aliasOrUndo = (facts: AvroFacts, alias: Fix[], undo: Fix[]): Fix[] =>
  keepsOldReaders(facts) ? [...undo, ...alias] : [...alias, ...undo];

function fixesOfMissingField(facts: AvroFacts, it: DatedFailure, field: Field): Fix[] {
  const { schema, changes } = facts;
  const { schemas } = it;
  const change = changeBehind(it);
  const isBackward = it.direction === 'backward';
  const established = change?.after && formerSelf(changes, change.after);
  if (established && schemas.before !== facts.previous?.schema) {
    // Only an older version objects. Consumers of the previous one know this name and type, and may not take a null.
    const fresh = keepsOldReaders(facts) ? emptyDefault(schema, field) : giveDefault(schema, field);
    return isBackward ? [...formerDefault(schema, field, established), ...fresh] : [];
  }
  if (change?.before && change.after) {
    const alias = isBackward && canRead(schemas, change) ? [addFieldAlias(change)] : [];
    return aliasOrUndo(facts, alias, revertField(schemas, change));
  }
  if (isBackward) return giveDefault(schema, field);
  if (change?.kind !== 'removed') return [];
  return [{ title: `Restore ${quote(field.name)}`, edits: restoreField(schemas, change.record, field) }];
}
