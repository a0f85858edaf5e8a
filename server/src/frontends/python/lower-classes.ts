import type { Node } from 'web-tree-sitter';
import { typeRef, type Annotation, type Expr, type FieldDecl, type FunctionDecl, type TypeDecl } from '../../ir/ir';
import { anyOf } from '../../engine/library/table';
import { once } from '../../support/memo';
import { fieldOf, fieldText, partsOf, spanOf } from '../syntax';
import { argumentsOf, lowerExpression } from './lower-expressions';
import { annotationsOf, isDecorated, lowerFunction } from './lower-functions';
import { lowerType } from './lower-types';
import { lastNameOf, type Scope } from './scope';

/** The base that stands for a decorator which writes a class's constructor. */
export const DATA_CLASS = 'dataclass';

const dataDecorators = ['dataclass', 'define', 'frozen', 'attrs'];
const getters = ['property', 'cached_property'];
const markerBases = anyOf('ABC Generic Protocol');

/** An attribute's first value. A field specifier holds it as its default, or has none. */
function initialOf(scope: Scope, value: Node | undefined): (() => Expr) | undefined {
  if (value?.type !== 'call' || !['field', 'Field'].includes(lastNameOf(value) ?? ''))
    return value && once(() => lowerExpression(scope, value));
  const args = argumentsOf(value);
  const keyword = (...names: string[]) => args.find((arg) => names.includes(fieldText(arg, 'name')));
  const factory = fieldOf(keyword('factory', 'default_factory'), 'value');
  const at = spanOf(scope.file, value);
  if (factory) return once(() => ({ kind: 'call', at, callee: lowerExpression(scope, factory), args: [] }));
  const plain = args.find((arg) => arg.type !== 'keyword_argument' && arg.type !== 'ellipsis');
  return initialOf(scope, fieldOf(keyword('default'), 'value') ?? plain);
}

/** `Field(alias="KAFKA_TOPIC")` names the environment variable that fills a settings class's field. */
function aliasOf(scope: Scope, value: Node | undefined): Annotation[] | undefined {
  const args = value?.type === 'call' && lastNameOf(value) === 'Field' ? argumentsOf(value) : [];
  const alias = fieldOf(
    args.find((arg) => ['alias', 'validation_alias', 'env'].includes(fieldText(arg, 'name'))),
    'value',
  );
  return alias && [{ at: spanOf(scope.file, alias), name: 'alias', args: [{ value: lowerExpression(scope, alias) }] }];
}

/** Those of the class body first, then those that its methods give `self` or `cls`. */
function fieldsOf(scope: Scope, body: Node | undefined, attributes: readonly Node[]): FieldDecl[] {
  const fields = new Map<string, FieldDecl>();
  const add = (assignment: Node, name: string, traits: Partial<FieldDecl>) => {
    const known = fields.get(name) ?? { at: spanOf(scope.file, assignment), name, isStatic: false, writers: 'owner' };
    fields.set(name, { ...known, ...traits, type: known.type ?? lowerType(fieldOf(assignment, 'type')) });
  };
  for (const each of attributes)
    add(each, fieldText(each, 'left'), {
      initial: initialOf(scope, fieldOf(each, 'right')),
      annotations: aliasOf(scope, fieldOf(each, 'right')),
    });
  for (const each of body?.descendantsOfType('assignment') ?? []) {
    const left = fieldOf(each, 'left');
    const holder = left?.type === 'attribute' ? fieldOf(left, 'object')?.text : undefined;
    if (holder === 'self') add(each, lastNameOf(left) ?? '', {});
    else if (holder === 'cls' || (holder && holder === scope.owner?.name))
      add(each, lastNameOf(left) ?? '', { isStatic: true });
  }
  return [...fields.values()];
}

function propertyOf(scope: Scope, definition: Node): FieldDecl {
  const fn = lowerFunction(scope, definition);
  const field = { at: fn.at, name: fn.name, isStatic: false, writers: 'owner' } as const;
  if (!isDecorated(definition, 'cached_property')) return { ...field, getter: fn };
  const initial: Expr = { kind: 'call', at: fn.at, callee: { kind: 'function', at: fn.at, fn }, args: [] };
  return { ...field, initial: () => initial };
}

export function lowerClass(outer: Scope, node: Node): TypeDecl {
  const written = partsOf(fieldOf(node, 'superclasses')).flatMap((base) => lowerType(base) ?? []);
  const has = (name: string) => written.some((base) => base.name === name);
  const bases = written.filter((base) => !markerBases.test(base.name));
  const [fields, methods]: [FieldDecl[], FunctionDecl[]] = [[], []];
  const owner: TypeDecl = {
    at: spanOf(outer.file, node),
    name: fieldText(node, 'name'),
    namespace: '',
    typeParams: [],
    kind: has('Protocol') ? 'interface' : has('ABC') ? 'abstract' : 'class',
    bases: isDecorated(node, ...dataDecorators) ? [...bases, typeRef(DATA_CLASS)] : bases,
    fields,
    methods,
    annotations: annotationsOf(outer, node),
  };

  const body = fieldOf(node, 'body');
  const members = partsOf(body).map((each) => fieldOf(each, 'definition') ?? each);
  const attributes = members.flatMap(partsOf).filter((each) => each.type === 'assignment');
  const names = new Set(attributes.map((each) => fieldText(each, 'left')));
  const scope = { ...outer, owner, attributes: names, assigned: new Set<string>() };
  for (const definition of members.filter((each) => each.type === 'function_definition')) {
    if (isDecorated(definition, ...getters)) fields.push(propertyOf(scope, definition));
    else if (!isDecorated(definition, 'setter', 'deleter', 'overload')) methods.push(lowerFunction(scope, definition));
  }
  fields.push(...fieldsOf(scope, body, attributes));
  return owner;
}
