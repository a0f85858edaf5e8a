import type { Span } from '../../../report/span';
import type { OutlineItem } from '../../format';
import { itemsOf, member, stringOf } from '../../json';
import { encloses, spanOf } from '../../source';
import { anchorOf, isNamed, partsOf, type AvroType, type Field, type NamedType, type Schema } from '../model';
import { describeType } from '../wording';

/** Where the type that is named at this offset is defined. */
export function definitionAt(schema: Schema, offset: number): Span | undefined {
  const reference = schema.document.references.find(({ nameNode }) => encloses(nameNode, offset));
  const target = reference && schema.resolve(reference);
  return target && target !== reference ? anchorOf(target) : undefined;
}

export function outlineOf(type: AvroType): OutlineItem[] {
  if (!isNamed(type)) return partsOf(type).flatMap(outlineOf);
  const fields = type.kind === 'record' ? type.fields : [];
  const members = fields.flatMap((field) => itemOf(field, describeType(field.type), outlineOf(field.type)));
  return itemOf(type, type.namespace, type.kind === 'enum' ? symbolsOf(type) : members);
}

const itemOf = (it: Field | NamedType, detail: string, children: OutlineItem[]): OutlineItem[] =>
  it.name.trim()
    ? [{ kind: it.kind, name: it.name, detail, whole: spanOf(it.source, it.node), at: anchorOf(it), children }]
    : children;

const symbolsOf = ({ source, node }: NamedType): OutlineItem[] =>
  itemsOf(member(node, 'symbols')).flatMap((symbol) => {
    const [name, at] = [stringOf(symbol)?.trim(), spanOf(source, symbol)];
    return name ? [{ kind: 'symbol', name, detail: '', whole: at, at, children: [] }] : [];
  });
