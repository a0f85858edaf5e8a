import type { Node } from 'web-tree-sitter';
import type { Import } from '../../ir/ir';
import { fieldOf, partOfType, partsOf } from '../syntax';
import { nameIn, requiredBy, unwrapped } from './nodes';

function importsOfClause(clause: Node, from: string): Import[] {
  switch (clause.type) {
    case 'identifier':
      return [{ local: clause.text, from, name: 'default' }];
    case 'namespace_import':
    case 'namespace_export':
    case 'import_require_clause':
      return [{ local: nameIn(partsOf(clause)[0]), from }];
    case 'import_specifier':
    case 'export_specifier': {
      const name = nameIn(fieldOf(clause, 'name'));
      return [{ local: fieldOf(clause, 'alias')?.text ?? name, from, name }];
    }
    default:
      return partsOf(clause).flatMap((part) => importsOfClause(part, from));
  }
}

/** What an `import` brings in, or an `export … from` passes on. Undefined for any other statement. */
export function importsOf(statement: Node): Import[] | undefined {
  if (statement.type !== 'import_statement' && statement.type !== 'export_statement') return undefined;
  const source = fieldOf(statement, 'source') ?? fieldOf(partOfType(statement, 'import_require_clause'), 'source');
  if (!source) return undefined;
  const from = nameIn(source);
  const imports = importsOfClause(statement, from);
  return imports.length === 0 && statement.type === 'export_statement' ? [{ local: '*', from }] : imports;
}

/** What `const … = require(…)` brings in, where that is whole names. */
export function requiresOf(declarator: Node): Import[] | undefined {
  const [target, value] = [fieldOf(declarator, 'name'), unwrapped(fieldOf(declarator, 'value'))];
  const member = value?.type === 'member_expression' ? fieldOf(value, 'property')?.text : undefined;
  const from = requiredBy(member === undefined ? value : fieldOf(value, 'object'));
  if (from === undefined) return undefined;
  if (target?.type === 'identifier') return [{ local: target.text, from, name: member }];
  if (target?.type !== 'object_pattern' || member !== undefined) return undefined;
  const parts = partsOf(target).map((part) => [fieldOf(part, 'key') ?? part, fieldOf(part, 'value') ?? part] as const);
  return parts.every(([, local]) => local.type.includes('identifier'))
    ? parts.map(([name, local]) => ({ local: local.text, from, name: nameIn(name) }))
    : undefined;
}
