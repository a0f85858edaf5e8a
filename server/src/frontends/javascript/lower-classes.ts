import type { Node } from 'web-tree-sitter';
import { typeRef, type Annotation, type FieldDecl, type FunctionDecl, type TypeDecl, type TypeRef } from '../../ir/ir';
import { once } from '../../support/memo';
import { fieldOf, hasToken, partOfType, partsOf, partsOfType, spanOf } from '../syntax';
import { lowerExpression } from './lower-expressions';
import {
  isProperty,
  lowerDecorator,
  lowerFunction,
  nameOfDeclaration,
  parametersOf,
  targetOf,
} from './lower-functions';
import { lowerType, typeParametersOf } from './lower-types';
import { calledName, functionExpressions, nameIn, unwrapped } from './nodes';

/** Classes, interfaces and type aliases, and constructor functions with their prototypes. */

const methodTypes = ['method_definition', 'method_signature', 'abstract_method_signature'];

function basesOf(node: Node): TypeRef[] {
  const clauses = [...partsOf(partOfType(node, 'class_heritage')), partOfType(node, 'extends_type_clause')];
  const typeOf = (base: Node): TypeRef | undefined =>
    base.type === 'call_expression' ? { name: calledName(base) ?? '', args: [], isComputed: true } : lowerType(base);
  return clauses.flatMap((clause) => {
    // In `extends Base<Order>`, the grammar puts the type arguments beside the name.
    const args = partsOf(fieldOf(clause, 'type_arguments')).map((arg) => lowerType(arg) ?? typeRef('unknown'));
    const bases = partsOf(clause).flatMap((base) => typeOf(base) ?? []);
    return args.length > 0 ? bases.map((base) => ({ ...base, args })) : bases;
  });
}

function kindOf(node: Node): TypeDecl['kind'] {
  if (node.type === 'abstract_class_declaration') return 'abstract';
  if (fieldOf(node, 'value')?.type === 'function_type') return 'delegate';
  return node.type === 'interface_declaration' || node.type === 'type_alias_declaration' ? 'interface' : 'class';
}

/** As in `total: number | null`. It has no members to follow, and tells what a field is in JSON. */
function scalarTypeOf(node: Node | undefined): TypeRef | undefined {
  const options = node?.type === 'union_type' ? partsOf(node) : [node];
  const [only, other] = options.filter((option) => !['null', 'undefined'].includes(option?.text ?? ''));
  return only && !other && ['string', 'number', 'boolean'].includes(only.text)
    ? { name: only.text, args: [] }
    : undefined;
}

function lowerField(file: string, node: Node, name: string): FieldDecl {
  const initial = node.type === 'public_field_definition' ? fieldOf(node, 'value') : undefined;
  return {
    at: spanOf(file, node),
    name,
    type: lowerType(fieldOf(node, 'type')) ?? scalarTypeOf(partsOf(fieldOf(node, 'type'))[0]),
    isStatic: hasToken(node, 'static'),
    writers: hasToken(node, 'readonly') ? 'nobody' : 'owner',
    initial: initial && once(() => lowerExpression(file, initial)),
  };
}

/** JavaScript declares a field by assigning it. */
const assignedFields = (file: string, scope: Node): FieldDecl[] =>
  scope.descendantsOfType('assignment_expression').flatMap((assignment) => {
    const target = fieldOf(assignment, 'left');
    const name = fieldOf(target, 'object')?.type === 'this' ? fieldOf(target, 'property') : undefined;
    return name ? lowerField(file, name, name.text) : [];
  });

function decoratorsOf(file: string, member: Node): Annotation[] {
  const decorator = member.previousNamedSibling;
  return decorator?.type === 'decorator' ? [...decoratorsOf(file, decorator), lowerDecorator(file, decorator)] : [];
}

/** `prototype` holds the methods that the file assigns to a class or a constructor function, which come before its own. */
export function lowerClass(file: string, node: Node, prototype: readonly Node[] = []): TypeDecl {
  const [fields, methods]: [FieldDecl[], FunctionDecl[]] = [[], []];
  const decl: TypeDecl = {
    at: spanOf(file, node),
    name: nameOfDeclaration(node),
    namespace: '',
    kind: kindOf(node),
    typeParams: typeParametersOf(node),
    bases: basesOf(node),
    fields,
    methods,
    // Those of an exported class stand before `export`.
    annotations: [
      ...decoratorsOf(file, node),
      ...partsOfType(node, 'decorator').map((each) => lowerDecorator(file, each)),
    ],
  };
  const body = fieldOf(node, 'body') ?? fieldOf(node, 'value');
  const isFunction = node.type === 'function_declaration';
  const members = isFunction
    ? [node, ...prototype]
    : decl.kind === 'delegate' && body
      ? [body]
      : [...prototype, ...partsOf(body)];
  const implemented = members.filter((each) => each.type === 'method_definition').map(nameOfDeclaration);

  for (const member of members) {
    const [name, value] = [nameIn(fieldOf(member, 'name')), unwrapped(fieldOf(member, 'value'))];
    const isOverload = member.type === 'method_signature' && implemented.includes(name);
    if (isOverload || hasToken(member, 'set')) continue;
    if (hasToken(member, 'get')) {
      fields.push({ ...lowerField(file, member, name), getter: lowerFunction(file, member, decl) });
    } else if (
      isFunction ||
      prototype.includes(member) ||
      decl.kind === 'delegate' ||
      methodTypes.includes(member.type)
    ) {
      methods.push({ ...lowerFunction(file, member, decl), annotations: decoratorsOf(file, member) });
      const properties = parametersOf(member).filter(isProperty);
      fields.push(...properties.map((property) => lowerField(file, property, targetOf(property).text)));
    } else if (value && functionExpressions.includes(value.type)) {
      methods.push(lowerFunction(file, value, decl));
    } else if (name) {
      fields.push(lowerField(file, member, name));
    }
  }
  const isOwn = (field: FieldDecl) => ![...fields, ...methods].some(({ name }) => name === field.name);
  for (const field of [node, ...prototype].flatMap((scope) => assignedFields(file, scope))) {
    if (isOwn(field)) fields.push(field);
  }
  return decl;
}
