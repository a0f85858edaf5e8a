import type { Node } from 'web-tree-sitter';
import type { Expr, FieldDecl, FunctionDecl, Parameter, TypeDecl } from '../../ir/ir';
import { annotationOf } from '../../models/jvm/annotations';
import { injectionAnnotations } from '../../models/jvm/spring/annotations';
import { getterOf, PROPERTY, setterOf } from '../../models/kotlin/marks';
import { once } from '../../support/memo';
import { asStatement, named, plainFunction } from '../ir-builders';
import { hasToken, partOfType } from '../syntax';
import { annotationsOf, hasModifier } from './lower-annotations';
import { lowerExpression } from './lower-expressions';
import { bodyOf, inferredType, receiverParameter, typeParamsOf } from './lower-functions';
import { initializerOf, lowerDelegate } from './lower-statements';
import { inFunction, spanIn, type Scope } from './scope';
import { declaredType, nameOf } from './source';

export interface Members {
  readonly fields: FieldDecl[];
  readonly methods: FunctionDecl[];
}

function writersOf(node: Node, field: Pick<FieldDecl, 'annotations'>): FieldDecl['writers'] {
  if (!hasToken(node, 'var') || annotationOf(field, ...injectionAnnotations)) return 'nobody';
  return hasModifier(node, 'private') || hasModifier(partOfType(node, 'setter'), 'private') ? 'owner' : 'anyone';
}

/** The methods by which Java reads and writes a property. Their empty span keeps them from counting as its writers. */
function accessorsOf(node: Node, field: FieldDecl, owner: TypeDecl): FunctionDecl[] {
  if (hasModifier(node, 'private')) return [];
  const { name, type, isStatic } = field;
  const at = { ...field.at, end: field.at.start };
  const value = named(name, field.at);
  const assignment = asStatement({ kind: 'assign', at: field.at, target: value, value: named('new value', at) });
  const getter = { ...plainFunction(getterOf(name), [], at, () => ({ kind: 'return', at, value })), returns: type };
  const setter = plainFunction(setterOf(name), [{ at, name: 'new value', type }], at, () => assignment);
  return [getter, ...(hasToken(node, 'var') ? [setter] : [])].map((fn) => ({ ...fn, owner, isStatic }));
}

/** A `val` or a `var` among the parameters of a primary constructor. */
export function lowerParameterProperty(node: Node, { fallback, ...param }: Parameter, owner: TypeDecl): Members {
  const writers = writersOf(node, param);
  // A default holds for an object that is bound to settings. With 'nobody' it would also hold for one that is parsed.
  const field: FieldDecl = {
    ...param,
    isStatic: false,
    writers: fallback && writers === 'nobody' ? 'owner' : writers,
    initial: fallback && (() => fallback),
  };
  return { fields: [field], methods: accessorsOf(node, field, owner) };
}

export function lowerProperty(outer: Scope, node: Node, owner: TypeDecl, isStatic: boolean): Members {
  const at = spanIn(outer, node);
  const variable = partOfType(node, 'variable_declaration');
  const name = nameOf(partOfType(variable, 'identifier'));
  const [value, delegate] = [initializerOf(node), partOfType(node, 'property_delegate')];
  const type = declaredType(outer.source, variable) ?? inferredType(outer, value);
  const backingField = `${name} field`;
  const [getter, setter] = ['getter', 'setter'].map((kind): FunctionDecl | undefined => {
    const accessor = partOfType(node, kind);
    if (!accessor) return undefined;
    const place = spanIn(outer, accessor);
    const body = bodyOf(inFunction({ ...outer, backingField }, place), accessor);
    const params = kind === 'setter' ? [{ at: place, name: nameOf(partOfType(accessor, 'identifier')), type }] : [];
    return body && { ...plainFunction(name, params, place, body), owner, isStatic };
  });
  const params = receiverParameter(outer, node, variable);
  if (params.length > 0) {
    const marks = { params, typeParams: typeParamsOf(node), annotations: [{ at, name: PROPERTY, args: [] }] };
    return { fields: [], methods: getter ? [{ ...getter, ...marks }] : [] };
  }

  const annotations = annotationsOf(outer, node);
  const lower = (): Expr => (delegate ? lowerDelegate(outer, delegate) : lowerExpression(outer, value));
  const field: FieldDecl = {
    at,
    name,
    type,
    annotations,
    isStatic: isStatic || hasModifier(node, 'const'),
    writers: writersOf(node, { annotations }),
    isVolatile: annotationOf({ annotations }, 'Volatile') !== undefined,
    initial: (value ?? delegate) && once(lower),
  };
  if (!getter && !setter) return { fields: [field], methods: accessorsOf(node, field, owner) };
  const kept = named(backingField, at);
  const read = plainFunction(name, [], { ...at, end: at.start }, () => ({ kind: 'return', at, value: kept }));
  const write = plainFunction(name, [{ at, name: 'value' }], at, () =>
    asStatement({ kind: 'assign', at, target: kept, value: named('value', at) }),
  );
  const own = { getter: getter ?? { ...read, owner }, setter: setter ?? { ...write, owner }, initial: undefined };
  return {
    fields: [
      { ...field, ...own },
      { ...field, name: backingField },
    ],
    methods: accessorsOf(node, field, owner),
  };
}
