import type { Hazard } from '../../format';
import { quote } from '../../wording';
import { addFieldAlias, restoreField } from '../editing/repairs';
import { canRead } from '../evolution/resolution';
import type { AvroFacts } from '../facts';
import { anchorOf } from '../model';
import { describeDefault } from '../wording';
import { identityChange, placeOfChange } from './own-changes';

export function* silentRenames(facts: AvroFacts): Iterable<Hazard> {
  if (!facts.previous) return;
  const schemas = { before: facts.previous.schema, after: facts.schema };
  const identity = identityChange(facts);
  for (const change of facts.changes.fields) {
    if (change.kind !== 'renamed' || !change.after.default || change === identity) continue;
    const at = placeOfChange(facts, change, anchorOf(change.after));
    if (!at) continue;
    const [oldName, newName] = [quote(change.before.name), quote(change.after.name)];
    const value = describeDefault(change.after);
    const successors = [change.after, ...(change.rivals ?? [])];
    const alias = successors
      .filter((after) => canRead(schemas, { ...change, after }))
      .map((after) => {
        const fix = addFieldAlias({ ...change, after });
        return successors.length > 1 ? { ...fix, title: fix.title.replace(',', ` to ${quote(after.name)},`) } : fix;
      });
    const newNames = successors.map(({ name }) => quote(name)).join(' or ');
    yield {
      at,
      message: `${oldName} seems renamed to ${newNames}: the registry will accept this, and every old record will then read as ${value}; ${alias.length > 0 ? 'add the alias' : 'keep both fields'}.`,
      timeline: [
        `The registry accepts the change, because ${newName} has a default.`,
        `A new consumer reads an old record, which holds ${oldName}.`,
        `Avro matches fields by name: it skips ${oldName} and fills ${newName} with ${value}.`,
      ],
      fixes: [
        ...alias,
        {
          title: `Keep both fields: old records hold ${oldName}, and read ${newName} as ${value}`,
          edits: restoreField(schemas, change.record, change.before),
        },
      ],
    };
  }
}
