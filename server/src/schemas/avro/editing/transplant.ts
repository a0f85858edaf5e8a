import { encloses } from '../../source';
import { indentOf, lineEndOf } from '../../syntax/layout';
import { isNamed, partsOf, type AvroType, type Field, type Schema } from '../model';
import type { Destination } from './notation';

/**
 * The text of an old field or type, fit for the new file. A type that is now defined elsewhere shrinks to its name,
 * and one whose definition has gone brings it along.
 */
export function transplant(part: Field | AvroType, from: Schema, to: Destination): string {
  const available = new Map(
    to.schema.document.definitions
      .filter((type) => !(to.replacing && encloses(to.replacing, type.node.offset)))
      .map((type) => [type.name, type.fullName]),
  );

  function rewrite(it: Field | AvroType): string {
    const target = it.kind === 'field' ? undefined : from.resolve(it);
    if (target && isNamed(target) && target.source === part.source) {
      const known = available.get(target.name);
      if (known !== undefined) return JSON.stringify(known);
      if (target !== it) return rewrite(target);
      available.set(target.name, target.fullName);
    }
    let [text, offset] = ['', it.node.offset];
    for (const inner of it.kind === 'field' ? [it.type] : partsOf(it)) {
      text += it.source.text.slice(offset, inner.node.offset) + rewrite(inner);
      offset = inner.node.offset + inner.node.length;
    }
    return text + it.source.text.slice(offset, it.node.offset + it.node.length);
  }

  const [oldIndent, newIndent] = [indentOf(part.source, part.node), indentOf(to.source, to.beside)];
  return rewrite(part)
    .split(/\r?\n/)
    .map((line, index) => (index > 0 && line.startsWith(oldIndent) ? newIndent + line.slice(oldIndent.length) : line))
    .join(lineEndOf(to.source));
}
