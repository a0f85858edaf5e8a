import type { Node } from 'jsonc-parser';
import type { Span } from '../../report/span';
import { capitalised } from '../../support/casing';
import { stemOf } from '../file-names';
import { itemsOf, keyNodeOf, member, membersOf, stringOf } from '../json';
import { strictName, wordsOf } from '../names';
import { spanOf, type Extent, type SchemaProblem, type Source } from '../source';
import { readSyntax } from '../syntax/json-syntax';
import { isSchemaNode, keywordsOf, typeNames, type Draft } from './keywords';

export interface JsonDocument {
  readonly source: Source;
  readonly root: Node;
  readonly draft: Draft;
  /** Those of its syntax. */
  readonly problems: readonly SchemaProblem[];
}

/** A schema inside a document. */
export interface Subschema {
  readonly document: JsonDocument;
  readonly node: Node;
}

/** Without a `$schema` that it knows, the registry reads draft 7. */
function draftOf(root: Node): Draft {
  const path = /^https?:\/\/json-schema\.org\/(.*)schema#?$/.exec(stringOf(member(root, '$schema')) ?? '')?.[1];
  if (path === '' || path === 'draft-04/') return 4;
  if (path === 'draft-06/') return 6;
  return path === 'draft/2019-09/' || path === 'draft/2020-12/' ? 2020 : 7;
}

export function readJsonDocument(source: Source): JsonDocument {
  const { root = { type: 'null', offset: 0, length: 0 }, problems } = readSyntax(source, true);
  if (problems.length === 0 && !isSchemaNode(root)) {
    problems.push({
      severity: 'error',
      at: spanOf(source, root),
      message: 'A JSON Schema is an object, true or false.',
    });
  }
  return { source, root, problems, draft: draftOf(root) };
}

export const rootOf = (document: JsonDocument): Subschema => ({ document, node: document.root });

export const idOf = ({ document, node }: Subschema): string | undefined =>
  stringOf(member(node, document.draft === 4 ? 'id' : '$id'));

export const spanIn = ({ document }: Subschema, node: Extent): Span => spanOf(document.source, node);

/** What stands for a schema: its key, else its title, else its first character. */
export function anchorIn(schema: Subschema): Span {
  const { node } = schema;
  const key = keyNodeOf(node);
  return spanIn(schema, key === node ? (member(node, 'title') ?? { offset: node.offset, length: 1 }) : key);
}

/** The name of the class that is generated from it. */
export function typeNameOf({ root, source }: JsonDocument): string {
  const stated = stringOf(member(root, 'javaType'))?.split('.').at(-1) ?? stringOf(member(root, 'title'));
  return stated && strictName.test(stated)
    ? stated
    : wordsOf(stated ?? stemOf(source.file))
        .map(capitalised)
        .join('');
}

/** `api-key.json` and `default-value.json` are named like schemas, and a folder of schemas may hold sample records. */
export function looksLikeSchema({ root, source, draft }: JsonDocument): boolean {
  if (source.file.endsWith('.schema.json') || stringOf(member(root, '$schema'))?.includes('json-schema.org'))
    return true;
  const type = member(root, 'type');
  if (type)
    return (
      (type.type === 'array' ? itemsOf(type) : [type]).some((it) => typeNames.some((name) => name === it.value)) ||
      describesProperties(root)
    );
  const keys = [...membersOf(root).keys()];
  const hasOnlyKeywords =
    root.type === 'object' && keys.every((key) => key.startsWith('$') || keywordsOf(draft, root).has(key));
  return (
    hasOnlyKeywords ||
    describesProperties(root) ||
    keys.some((key) => /^(?:\$ref|\$defs|definitions|allOf|anyOf|oneOf)$/.test(key))
  );
}

/** Its "properties" are schemas, whatever its "type" says. */
function describesProperties(root: Node): boolean {
  const properties = member(root, 'properties');
  const schemas = properties ? [...membersOf(properties).values()] : [];
  return schemas.some((node) => member(node, 'type') ?? member(node, '$ref'));
}
