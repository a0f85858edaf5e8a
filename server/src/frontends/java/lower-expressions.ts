import type { Node } from 'web-tree-sitter';
import type { Argument, Expr, Primitive, TypeRef } from '../../ir/ir';
import { constant, memberOf, missing, named, operatorsWith, stepped } from '../ir-builders';
import { fieldOf, fieldText, hasToken, partOfType, partsOf, spanOf } from '../syntax';
import { lowerAnonymousClass, lowerLambda, lowerReference } from './lower-closures';
import { lowerSwitchValue } from './lower-statements';
import { lowerType, type Source } from './source';

const operatorOf = operatorsWith();
const escapes: Record<string, string | undefined> = { n: '\n', r: '\r', t: '\t', s: ' ' };

function primitiveIn(node: Node): Primitive | undefined {
  const { type, text } = node;
  if (type === 'true' || type === 'false') return type === 'true';
  if (type === 'null_literal') return null;
  if (type === 'string_literal' || type === 'character_literal') {
    const quotes = text.startsWith('"""') ? 3 : 1;
    return text.slice(quotes, -quotes).replace(/\\(.)/g, (_, letter: string) => escapes[letter] ?? letter);
  }
  if (!type.endsWith('integer_literal') && !type.endsWith('point_literal')) return undefined;
  return Number(text.replace(type.startsWith('hex') ? /_|l$/gi : /_|[lfd]$/gi, ''));
}

export const lowerArguments = (source: Source, list: Node | undefined): Argument[] =>
  partsOf(list).map((part) => ({ value: lowerExpression(source, part) }));

/** `Outer.this` is left out: the bare name finds the same member. */
const isOuterThis = (node: Node | undefined) =>
  node?.type === 'field_access' && fieldOf(node, 'field')?.type === 'this';

function lowerCall(source: Source, node: Node): Expr {
  const at = spanOf(source.file, node);
  const [object, identifier] = [fieldOf(node, 'object'), fieldOf(node, 'name') ?? node];
  const name = identifier.text;
  const args = lowerArguments(source, fieldOf(node, 'arguments'));
  const calleeAt = { ...at, end: identifier.endIndex };
  const imported = source.statics.find(({ member }) => member === name)?.type;
  const owner = imported?.from?.startsWith('java.') ? named(imported.name, calleeAt) : undefined;
  const target = object && !isOuterThis(object) ? lowerExpression(source, object) : owner;
  const [only] = args;
  if (object && target && only && name === 'equals' && args.length === 1)
    return { kind: 'binary', at, operator: '==', left: target, right: only.value };
  const callee = target ? memberOf(target, name, calleeAt) : named(name, calleeAt);
  return { kind: 'call', at, callee, args };
}

function lowerCreation(source: Source, node: Node, declared: TypeRef | undefined): Expr {
  const typeNode = fieldOf(node, 'type');
  const written = lowerType(source, typeNode);
  const isDiamond = written?.args.length === 0 && typeNode?.type === 'generic_type';
  const type = isDiamond && declared ? { ...written, args: declared.args } : written;
  const args = lowerArguments(source, fieldOf(node, 'arguments'));
  const creation = { kind: 'new', at: spanOf(source.file, node), type, args, entries: [] } as const;
  const body = partOfType(node, 'class_body');
  return body ? lowerAnonymousClass(source, creation, body) : creation;
}

function lowerInstanceOf(source: Source, node: Node): Expr {
  const at = spanOf(source.file, node);
  const value = lowerExpression(source, fieldOf(node, 'left'), node);
  const [type, name] = [lowerType(source, fieldOf(node, 'right')), fieldOf(node, 'name')?.text];
  if (!type) return { kind: 'unknown', at, parts: [value] };
  if (!name) return { kind: 'is', at, value, type };
  return { kind: 'is', at, type, value: { kind: 'declare', at, name, type, value } };
}

/** A value with the type under which it is declared, which a diamond takes its arguments from. */
export const lowerInitializer = (source: Source, node: Node, declared: TypeRef | undefined): Expr =>
  node.type === 'object_creation_expression' ? lowerCreation(source, node, declared) : lowerExpression(source, node);

export function lowerExpression(source: Source, node: Node | undefined, near?: Node): Expr {
  if (!node) return missing(source.file, near);
  const at = spanOf(source.file, node);
  const part = (name: string) => lowerExpression(source, fieldOf(node, name), node);
  const token = () => fieldOf(node, 'operator')?.type ?? '';

  switch (node.type) {
    case 'identifier':
    case 'type_identifier':
      return named(node.text, at);
    case 'this':
      return { kind: 'this', at };
    case 'super':
      return { kind: 'base', at };
    case 'parenthesized_expression':
      return lowerExpression(source, partsOf(node)[0], node);
    case 'field_access': {
      const [object, name] = [fieldOf(node, 'object'), fieldText(node, 'field')];
      if (name === 'this') return { kind: 'this', at };
      return isOuterThis(object) ? named(name, at) : memberOf(lowerExpression(source, object, node), name, at);
    }
    case 'array_access':
      return { kind: 'index', at, target: part('array'), key: part('index') };
    case 'method_invocation':
      return lowerCall(source, node);
    case 'object_creation_expression':
      return lowerCreation(source, node, undefined);
    case 'array_creation_expression':
    case 'array_initializer':
    case 'element_value_array_initializer': {
      const list = node.type === 'array_creation_expression' ? fieldOf(node, 'value') : node;
      return { kind: 'list', at, entries: lowerArguments(source, list).map(({ value }) => ({ at: value.at, value })) };
    }
    case 'lambda_expression':
      return lowerLambda(source, node);
    case 'method_reference':
      return lowerReference(source, node);
    case 'binary_expression':
      return { kind: 'binary', at, operator: operatorOf(token()), left: part('left'), right: part('right') };
    case 'unary_expression': {
      const [value, symbol] = [part('operand'), token()];
      if (symbol === '!') return { kind: 'not', at, value };
      const isNegative = symbol === '-' && value.kind === 'literal';
      return isNegative ? constant(-Number(value.value), at) : { kind: 'unknown', at, parts: [value] };
    }
    case 'update_expression':
      return stepped(
        lowerExpression(source, partsOf(node)[0], node),
        hasToken(node, '++'),
        at,
        node.firstChild?.isNamed,
      );
    case 'assignment_expression': {
      const symbol = token();
      const operator = symbol === '=' ? undefined : operatorOf(symbol.slice(0, -1));
      return { kind: 'assign', at, target: part('left'), operator, value: part('right') };
    }
    case 'ternary_expression': {
      const [test, then, otherwise] = [part('condition'), part('consequence'), part('alternative')];
      return { kind: 'conditional', at, test, then, otherwise };
    }
    case 'cast_expression': {
      const type = lowerType(source, fieldOf(node, 'type'));
      return type ? { kind: 'cast', at, value: part('value'), type } : part('value');
    }
    case 'instanceof_expression':
      return lowerInstanceOf(source, node);
    case 'class_literal': {
      const type = lowerType(source, partsOf(node)[0]);
      return type ? { kind: 'type', at, type } : { kind: 'unknown', at, parts: [] };
    }
    case 'switch_expression':
      return lowerSwitchValue(source, node);
    default: {
      const value = primitiveIn(node);
      if (value !== undefined) return constant(value, at);
      return { kind: 'unknown', at, parts: partsOf(node).map((each) => lowerExpression(source, each)) };
    }
  }
}
