import type { Node } from 'web-tree-sitter';
import type { Intent } from '../../report/intent';
import { applyEdits } from '../../report/edits';
import type { Edit } from '../../report/span';
import type { Layout } from '../layout';
import { enclosing, fieldOf, partsOf } from '../syntax';
import { startOfRemarks } from './statements';
import { holds, listOf, type Printed, type Style } from './style';

/** Declares a second variable as the file declares a first one: a local, a field, or one that is assigned later. */

type Beside = Intent & { to: 'declareBeside' };

const fields = ['field_declaration', 'public_field_definition'];
const declarators = ['variable_declarator', 'public_field_definition', 'resource'];
const assignments = ['assignment_expression', 'assignment'];
const classes = /^(?:abstract_)?class(?:_declaration|_definition)?$/;

const isDeclaration = (style: Style, node: Node): boolean => style.isStatement(node) || fields.includes(node.type);

/** A copy of a declaration with the other name and type, and with `value` in place of the first one's creation. */
function copyOf(
  layout: Layout,
  declaration: Node,
  declarator: Node,
  { names, type }: Beside,
  value?: string,
): string | undefined {
  const written = fieldOf(declarator, 'type') ?? fieldOf(declarator.parent, 'type');
  const oldType =
    written?.type === 'type_annotation' || written?.type === 'nullable_type' ? partsOf(written)[0] : written;
  const [name, initial] = [fieldOf(declarator, 'name'), fieldOf(declarator, 'value') ?? partsOf(declarator).at(-1)];
  const isInferred = !oldType || oldType.text === 'var';
  const hasAnnotation =
    declaration.descendantsOfType(['attribute_list', 'annotation', 'marker_annotation', 'decorator']).length > 0;
  if (!name || hasAnnotation || (!isInferred && (!type || oldType.type === 'union_type'))) return undefined;
  const edits = [
    layout.replace(name, names[1]),
    ...(isInferred || !type ? [] : [layout.replace(oldType, type)]),
    ...(value === undefined || !initial ? [] : [layout.replace(initial, value)]),
  ];
  const { startIndex, text, nextSibling } = declaration;
  const copy = applyEdits(
    text,
    edits.map((edit) => ({ ...edit, start: edit.start - startIndex, end: edit.end - startIndex })),
  );
  return nextSibling?.type === ';' && declarator.type !== 'resource' ? `${copy};` : copy;
}

export function declareBeside(style: Style, layout: Layout, creation: Node, use: Node, intent: Beside): Printed {
  const { names, lines } = intent;
  const holder = enclosing(
    creation.parent,
    (node) => [...declarators, ...assignments].includes(node.type) || isDeclaration(style, node),
  );
  const statement = enclosing(holder, (node) => isDeclaration(style, node));
  const target = fieldOf(holder, 'name') ?? fieldOf(holder, 'left');
  const isTaken = creation.tree.rootNode
    .descendantsOfType(['identifier', 'property_identifier'])
    .some(({ text }) => text === names[1]);
  if (!holder || !statement || !target || isTaken || target.text.split('.').at(-1) !== names[0]) return undefined;

  const value = layout.blockAt(statement.startIndex, lines).trimStart();
  const after = (node: Node, text: string | undefined): Edit | undefined => {
    const end = layout.endOfRemark(
      (node.nextSibling?.type === ';' ? node.nextSibling : node).endIndex,
      style.lineComment,
    );
    return text === undefined
      ? undefined
      : layout.insert(end, layout.newline + layout.indentAt(node.startIndex) + text);
  };
  const reaches = (declaration: Node) => holds(listOf(style, declaration) ?? declaration.parent ?? declaration, use);
  if (holder.type === 'resource') {
    const copy = holds(statement, use) ? copyOf(layout, holder, holder, intent, value) : undefined;
    const gap = layout.newline + layout.indentAt(statement.startIndex) + layout.unit;
    return copy === undefined ? undefined : [layout.insert(holder.endIndex, `;${gap}${copy}`)];
  }
  // C#'s `using (var consumer = …) { … }` takes a second one above it.
  if (statement.type === 'using_statement')
    return holds(statement, use)
      ? [
          layout.insertBefore(
            startOfRemarks(layout, statement),
            [`using (var ${names[1]} = ${lines.join('\n')})`].flatMap((line) => line.split('\n')),
          ),
        ]
      : undefined;
  if (declarators.includes(holder.type)) {
    const edit = reaches(statement) ? after(statement, copyOf(layout, statement, holder, intent, value)) : undefined;
    return edit && [edit];
  }

  const end = statement.text.endsWith(';') ? ';' : '';
  const assigned = after(statement, `${target.text.slice(0, -names[0].length)}${names[1]} = ${value}${end}`);
  const [declarator] = creation.tree.rootNode
    .descendantsOfType(declarators)
    .filter((each) => fieldOf(each, 'name')?.text === names[0])
    .map((each) => ({ each, declaration: enclosing(each, (node) => isDeclaration(style, node)) ?? each }))
    .filter(({ declaration }) => reaches(declaration));
  if (!assigned || !listOf(style, statement)) return undefined;
  if (declarator) {
    const declared = after(declarator.declaration, copyOf(layout, declarator.declaration, declarator.each, intent));
    return declared && [declared, assigned];
  }
  // With no declaration, an attribute lives as long as its object, and a variable as long as its function.
  const scope = enclosing(
    statement,
    ({ type, parent }) =>
      parent === null || (target.text.includes('.') ? classes.test(type) : type === 'function_definition'),
  );
  const needsNone = style.braces === 'none' || /\.[cm]?js$/.test(layout.file);
  return needsNone && scope && holds(scope, use) ? [assigned] : undefined;
}
