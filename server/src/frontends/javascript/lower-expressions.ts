import type { Node } from 'web-tree-sitter';
import type { Entry, Expr } from '../../ir/ir';
import { asOptional, constant, declared, memberOf, missing, named } from '../ir-builders';
import { enclosing, fieldOf, hasToken, partsOf, spanOf } from '../syntax';
import { lowerCall, lowerNew } from './lower-calls';
import { lowerFunction, nameOfDeclaration } from './lower-functions';
import { isTested, lowerAssignment, lowerBinary, lowerUnary } from './lower-operators';
import { lowerType } from './lower-types';
import { answerToYield } from './lower-yields';
import { exportedAs, functionTypes, nameIn, temporary } from './nodes';
import { loopSlicedBy } from './sliced-loops';

/** What gives `this` its meaning at a node: an arrow function has none of its own. */
const receiverScopeOf = (node: Node) =>
  enclosing(
    node,
    ({ type }) => type === 'public_field_definition' || (type !== 'arrow_function' && functionTypes.includes(type)),
  );

function literalOwning(receiverScope: Node | undefined): Node | undefined {
  const holder = receiverScope?.parent;
  const owner = holder?.type === 'pair' ? holder.parent : holder;
  return owner?.type === 'object' ? owner : undefined;
}

function lowerThis(file: string, node: Node): Expr {
  const [at, scope] = [spanOf(file, node), receiverScopeOf(node)];
  const literal = literalOwning(scope);
  if (literal) return named(temporary('this', literal), at);
  const type = hasToken(scope, 'static') ? scope?.parent?.parent : undefined;
  return type ? named(nameOfDeclaration(type), at) : { kind: 'this', at };
}

function lowerEntry(file: string, node: Node, isElement: boolean): Entry {
  const at = spanOf(file, node);
  if (node.type === 'spread_element')
    return { at, value: lowerExpression(file, partsOf(node)[0], node), isSpread: true };
  if (isElement) return { at, value: lowerExpression(file, node) };
  const name = fieldOf(node, 'key') ?? fieldOf(node, 'name') ?? node;
  const key =
    name.type === 'computed_property_name'
      ? lowerExpression(file, partsOf(name)[0], name)
      : constant(nameIn(name), spanOf(file, name));
  return { at, key, value: lowerExpression(file, fieldOf(node, 'value') ?? node) };
}

function lowerLiteral(file: string, node: Node): Expr {
  const at = spanOf(file, node);
  const isArray = node.type === 'array';
  const entries = partsOf(node).map((part) => lowerEntry(file, part, isArray));
  if (isArray) return { kind: 'list', at, entries };
  const record: Expr = { kind: 'record', at, entries };
  const isSelfAware =
    entries.some(({ value }) => value.kind === 'function') &&
    node.descendantsOfType('this').some((self) => literalOwning(receiverScopeOf(self))?.id === node.id);
  return isSelfAware ? declared(temporary('this', node), record, at) : record;
}

function lowerMember(file: string, node: Node): Expr {
  const [at, exported] = [spanOf(file, node), exportedAs(node)];
  if (exported !== undefined) return named(exported, at);
  const target = lowerExpression(file, fieldOf(node, 'object'), node);
  if (node.type === 'member_expression') return memberOf(target, nameIn(fieldOf(node, 'property')), at);
  const key = lowerExpression(file, fieldOf(node, 'index'), node);
  if (key.kind === 'literal' && typeof key.value === 'string') return memberOf(target, key.value, at);
  // What was stored under other keys says nothing about whether this one is there.
  return isTested(node) ? { kind: 'unknown', at, parts: [target, key] } : { kind: 'index', at, target, key };
}

export function lowerExpression(file: string, node: Node | undefined, near?: Node): Expr {
  if (!node) return missing(file, near);
  const at = spanOf(file, node);
  const part = (position: number) => lowerExpression(file, partsOf(node).at(position), node);
  const parts = () => partsOf(node).map((each) => lowerExpression(file, each));

  switch (node.type) {
    case 'identifier':
    case 'shorthand_property_identifier':
    case 'shorthand_property_identifier_pattern':
      return named(node.text, at);
    case 'this':
      return lowerThis(file, node);
    case 'super':
      return { kind: 'base', at };
    case 'null':
    case 'undefined':
      return constant(null, at);
    case 'true':
    case 'false':
      return constant(node.type === 'true', at);
    case 'number':
      return constant(Number(node.text.replaceAll(/_|n$/g, '')), at);
    case 'string':
    case 'string_fragment':
    case 'escape_sequence':
      return constant(nameIn(node), at);
    case 'template_string':
      return { kind: 'text', at, parts: parts() };
    case 'array':
    case 'object':
      return lowerLiteral(file, node);
    case 'member_expression':
    case 'subscript_expression':
      return fieldOf(node, 'optional_chain') ? asOptional(lowerMember(file, node)) : lowerMember(file, node);
    case 'call_expression': {
      const loop = loopSlicedBy(node);
      return loop ? named(temporary('element', loop), at) : lowerCall(file, node);
    }
    case 'new_expression':
      return lowerNew(file, node);
    case 'arrow_function':
    case 'function_expression':
    case 'generator_function':
    case 'method_definition':
      return { kind: 'function', at, fn: lowerFunction(file, node) };
    case 'class':
      return named(nameOfDeclaration(node), at);
    case 'await_expression':
      return { kind: 'await', at, value: part(0) };
    case 'parenthesized_expression':
    case 'non_null_expression':
    case 'satisfies_expression':
    case 'template_substitution':
    case 'instantiation_expression':
      return part(0);
    case 'type_assertion':
      return part(-1);
    case 'as_expression': {
      const type = lowerType(partsOf(node)[1]);
      return type ? { kind: 'cast', at, value: part(0), type } : part(0);
    }
    case 'binary_expression':
      return lowerBinary(file, node);
    case 'unary_expression':
    case 'update_expression':
      return lowerUnary(file, node);
    case 'assignment_expression':
    case 'augmented_assignment_expression':
      return lowerAssignment(file, node);
    case 'ternary_expression':
      return { kind: 'conditional', at, test: part(0), then: part(1), otherwise: part(2) };
    case 'yield_expression':
      return answerToYield(file, node);
    case 'sequence_expression':
      return { kind: 'sequence', at, parts: parts() };
    default:
      return { kind: 'unknown', at, parts: parts() };
  }
}
