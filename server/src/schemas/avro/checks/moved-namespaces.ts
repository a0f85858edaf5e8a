import type { Node } from 'jsonc-parser';
import type { Fix } from '../../../report/finding';
import { distinctBy } from '../../../support/groups';
import type { Hazard } from '../../format';
import { member } from '../../json';
import { spanOf, textOf, type Pair } from '../../source';
import { setMembers } from '../../syntax/json-edits';
import { replace } from '../../syntax/layout';
import { quote } from '../../wording';
import type { AvroFacts } from '../facts';
import { anchorOf, isIdl, type NamedType } from '../model';
import { placeOfChange } from './own-changes';

const describeNamespace = ({ namespace }: NamedType): string => (namespace ? quote(namespace) : 'no namespace');

/** Types that move together, as nested ones do with their record, are told of once. */
export function* movedNamespaces(facts: AvroFacts): Iterable<Hazard> {
  const moves = facts.changes.named.filter(
    ({ before, after }) => before.name === after.name && before.namespace !== after.namespace,
  );
  for (const move of distinctBy(moves, ({ before, after }) => `${before.namespace} ${after.namespace}`)) {
    const { before, after } = move;
    const statement = statementOf(after);
    const at = placeOfChange(facts, move, statement ? spanOf(after.source, statement) : anchorOf(after));
    if (!at) continue;
    yield {
      at,
      message: `The namespace moves from ${describeNamespace(before)} to ${describeNamespace(after)}, which the registry accepts, but a consumer looks for its generated class by the full name in each record's schema; restore it.`,
      trace: [{ at: anchorOf(after), note: `old records name this type ${quote(before.fullName)}` }],
      timeline: [
        'The registry matches named types without their namespace, and accepts the change.',
        `A new consumer reads an old record, whose schema names ${quote(before.fullName)}.`,
        `It has only a class for ${quote(after.fullName)}, so it fails, or gets a generic record that it cannot cast.`,
      ],
      fixes: restoreNamespace(facts, move),
    };
  }
}

/** Where a type's namespace is written, unless it is inherited from an enclosing record. */
const statementOf = ({ node, nameNode }: NamedType): Node | undefined =>
  String(nameNode.value).includes('.') ? nameNode : member(node, 'namespace');

/** Moves back all that the file has in the new namespace. Nothing where that would take along a type that belongs there. */
function restoreNamespace({ schema, previous, catalogue }: AvroFacts, { before, after }: Pair<NamedType>): Fix[] {
  const { source, definitions, bindings } = schema.document;
  const moved = definitions.filter(({ namespace }) => namespace === after.namespace);
  const wasInUse = previous?.schema.document.definitions.some(({ namespace }) => namespace === after.namespace);
  const isUsedElsewhere = moved.some(({ fullName }) => catalogue.hasUser(fullName, () => true));
  if (wasInUse || isUsedElsewhere || after.source !== source || !before.namespace) return [];

  const fullNames = [...bindings].flatMap(([it, target]) =>
    moved.includes(target) && it.name.includes('.') ? it.nameNode : [],
  );
  const statements = distinctBy(
    [...moved.flatMap((type) => statementOf(type) ?? []), ...fullNames],
    ({ offset }) => offset,
  );
  const edits = statements.map((node) => {
    const text = before.namespace + String(node.value).slice(after.namespace.length);
    return replace(source, node, textOf(source, node).startsWith('"') ? JSON.stringify(text) : text);
  });
  if (!statementOf(after)) {
    if (isIdl(source)) return [];
    edits.push(...setMembers(after, { namespace: JSON.stringify(before.namespace) }));
  }
  return [{ title: `Restore the namespace ${quote(before.namespace)}`, edits }];
}
