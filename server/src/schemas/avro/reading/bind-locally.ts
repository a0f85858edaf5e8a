import { quote } from '../../wording';
import { structureOf } from '../canonical';
import { anchorOf, isIdl, type NamedType, type Problem, type Reference } from '../model';

/** Ties each reference to its definition in the same file. `definitions` are in order of appearance. */
export function bindLocally(definitions: readonly NamedType[], references: readonly Reference[]) {
  const problems: Problem[] = [];
  const byName = new Map<string, NamedType>();
  for (const type of definitions) {
    const first = byName.get(type.fullName);
    if (!first) byName.set(type.fullName, type);
    else problems.push(redefinition(first, type));
  }

  const bindings = new Map<Reference, NamedType>();
  for (const reference of references) {
    const matches = reference.candidates.flatMap((name) => byName.get(name) ?? []);
    const earlier = matches.find((type) => type.node.offset < reference.node.offset);
    const target = earlier ?? matches[0];
    if (target) bindings.set(reference, target);
    // The IDL compiler puts each definition at its first use.
    if (target && !earlier && !isIdl(reference.source)) {
      const message = `Older registries refuse ${quote(reference.name)} before its definition: define it at its first use.`;
      problems.push({ severity: 'warning', at: anchorOf(reference), message });
    }
  }
  return { bindings, problems };
}

function redefinition(first: NamedType, second: NamedType): Problem {
  const [at, name] = [anchorOf(second), quote(second.fullName)];
  return structureOf(first) === structureOf(second)
    ? { severity: 'warning', at, message: `Older registries refuse a second definition of ${name}: use its name here.` }
    : { severity: 'error', at, message: `${name} is already defined differently: rename one of the two.` };
}
