import type { Node } from 'web-tree-sitter';
import { typeRef, type Argument, type Entry, type Expr, type Primitive } from '../../ir/ir';
import { lastName } from '../../ir/walk';
import type { Span } from '../../report/span';
import { asOptional, constant, missing, named, operatorsWith, stepped } from '../ir-builders';
import { fieldOf, hasToken, partOfType, spanOf } from '../syntax';
import { lowerFunction } from './lower-functions';
import { lowerPattern, lowerSwitchExpression, lowerTarget, withSubject } from './lower-patterns';
import { lowerQuery } from './lower-queries';
import { lowerType, simpleName, typeArgumentsIn, unescaped } from './lower-types';
import { partsOf } from './nodes';

export const operatorOf = operatorsWith({ '&': 'and', '|': 'or' });

function literalOf(node: Node): Primitive | undefined {
  switch (node.type) {
    case 'null_literal':
    case 'default_expression':
      return null;
    case 'boolean_literal':
      return node.text === 'true';
    case 'integer_literal':
    case 'real_literal': {
      const digits = node.text.replaceAll('_', '');
      return digits.toLowerCase().startsWith('0x') ? Number.parseInt(digits, 16) : Number.parseFloat(digits);
    }
    case 'string_literal':
    case 'character_literal':
      return node.text.slice(1, -1);
    case 'verbatim_string_literal':
      return node.text.slice(2, -1).replaceAll('""', '"');
    case 'raw_string_literal':
      return partOfType(node, 'raw_string_content')?.text.trim() ?? '';
    default:
      return undefined;
  }
}

export function lowerArguments(file: string, list: Node | undefined): Argument[] {
  return partsOf(list).map((arg) => {
    const value = lowerExpression(file, arg.type.endsWith('argument') ? partsOf(arg).at(-1) : arg, arg);
    if (arg.children.length === 1) return { value };
    const [isOut, isRef] = [hasToken(arg, 'out') || undefined, hasToken(arg, 'ref') || undefined];
    return { value, name: fieldOf(arg, 'name')?.text, isOut, isRef };
  });
}

const keyOf = (file: string, name: Node): Expr => constant(simpleName(name), spanOf(file, name));

function lowerEntry(file: string, node: Node): Entry {
  const at = spanOf(file, node);
  const [first, second] = partsOf(node);
  const { type } = node;
  if (type === 'assignment_expression' && first) {
    const key =
      first.type === 'identifier'
        ? keyOf(file, first)
        : lowerExpression(file, partsOf(partsOf(first)[0]).at(-1), first);
    return { at, key, value: lowerExpression(file, second, node) };
  }
  if (type === 'with_initializer' && first)
    return { at, key: keyOf(file, first), value: lowerExpression(file, second, node) };
  if (type === 'initializer_expression' && second) {
    return { at, key: lowerExpression(file, first, node), value: lowerExpression(file, second, node) };
  }
  if (type !== 'collection_element') return { at, value: lowerExpression(file, node) };
  return { at, value: lowerExpression(file, partsOf(first)[0], node), isSpread: first?.type === 'spread_element' };
}

const lowerEntries = (file: string, list: Node | undefined): Entry[] =>
  partsOf(list).map((part) => lowerEntry(file, part));

/** Members of an anonymous object or a tuple, which take the name of a bare variable or member. */
function namedEntry(file: string, name: Node | undefined, node: Node, position: number): Entry {
  const value = lowerExpression(file, node);
  const implied = value.kind === 'name' || value.kind === 'member' ? value.name : `Item${position + 1}`;
  return { at: value.at, key: constant(name?.text ?? implied, value.at), value };
}

function lowerMember(at: Span, node: Node, target: Node | undefined, name: Node | undefined): Expr {
  const { file } = at;
  // While `a.` is being typed, the variable that starts the next line reads as its member.
  const isApart = name && target && name.startIndex > target.endIndex + 2;
  const isNextLine = isApart && name.previousSibling?.endPosition.row !== name.startPosition.row;
  if (isNextLine && node.parent?.type === 'member_access_expression' && /^[a-z_]/.test(name.text))
    return lowerExpression(file, name);
  const typeArgs = name?.type === 'generic_name' ? typeArgumentsIn(name) : undefined;
  return { kind: 'member', at, target: lowerExpression(file, target, node), name: simpleName(name), typeArgs };
}

function lowerUnary(file: string, node: Node): Expr {
  const at = spanOf(file, node);
  const value = lowerExpression(file, partsOf(node)[0], node);
  const operator = node.children.find((token) => !token.isNamed)?.type;
  if (operator === '++' || operator === '--')
    return stepped(value, operator === '++', at, node.type === 'postfix_unary_expression');
  if (operator === '!') return node.type === 'postfix_unary_expression' ? value : { kind: 'not', at, value };
  const isNegative = operator === '-' && value.kind === 'literal' && typeof value.value === 'number';
  return isNegative ? constant(-Number(value.value), at) : { kind: 'unknown', at, parts: [value] };
}

function lowerCall(at: Span, node: Node): Expr {
  const { file } = at;
  const callee = lowerExpression(file, fieldOf(node, 'function'), node);
  const args = lowerArguments(file, fieldOf(node, 'arguments'));
  const first = args[0]?.value;
  const counting = callee.kind === 'member' && lastName(callee.target) === 'Interlocked' ? callee.name : undefined;
  if (first && (counting === 'Increment' || counting === 'Decrement'))
    return stepped(first, counting === 'Increment', at);
  const isNameOf =
    callee.kind === 'name' && callee.name === 'nameof' && (first?.kind === 'name' || first?.kind === 'member');
  return isNameOf ? constant(first.name, at) : { kind: 'call', at, callee, args };
}

export function lowerExpression(file: string, node: Node | undefined, near?: Node): Expr {
  if (!node) return missing(file, near);
  const at = spanOf(file, node);
  const field = (name: string) => lowerExpression(file, fieldOf(node, name), node);
  const inner = () => lowerExpression(file, partsOf(node).at(-1), node);

  switch (node.type) {
    case 'identifier':
    case 'predefined_type':
      return named(unescaped(node.text), at);
    case 'generic_name':
      return { kind: 'name', at, name: simpleName(node), typeArgs: typeArgumentsIn(node) };
    case 'this':
    case 'base':
      return { kind: node.type, at };
    case 'member_access_expression': {
      const target = fieldOf(node, 'expression') ?? node.firstChild ?? undefined;
      return lowerMember(at, node, target, fieldOf(node, 'name'));
    }
    case 'qualified_name':
      return lowerMember(at, node, fieldOf(node, 'qualifier'), fieldOf(node, 'name'));
    case 'alias_qualified_name':
      return field('name');
    case 'conditional_access_expression': {
      const binding = partsOf(node).at(-1);
      if (binding?.type === 'member_binding_expression')
        return asOptional(lowerMember(at, node, fieldOf(node, 'condition'), fieldOf(binding, 'name')));
      const key = lowerExpression(file, partsOf(partsOf(binding)[0]).at(-1), node);
      return asOptional({ kind: 'index', at, target: field('condition'), key });
    }
    case 'element_access_expression': {
      const [key] = lowerArguments(file, fieldOf(node, 'subscript'));
      return { kind: 'index', at, target: field('expression'), key: key?.value ?? { kind: 'unknown', at, parts: [] } };
    }
    case 'invocation_expression':
      return lowerCall(at, node);
    case 'object_creation_expression':
    case 'implicit_object_creation_expression': {
      const args = lowerArguments(file, partOfType(node, 'argument_list'));
      const entries = lowerEntries(file, partOfType(node, 'initializer_expression'));
      return { kind: 'new', at, type: lowerType(fieldOf(node, 'type')), args, entries };
    }
    case 'with_expression': {
      const [from, ...changes] = partsOf(node);
      const entries = changes.map((each) => lowerEntry(file, each));
      return { kind: 'new', at, from: lowerExpression(file, from, node), args: [], entries };
    }
    case 'array_creation_expression':
    case 'implicit_array_creation_expression':
      return { kind: 'list', at, entries: lowerEntries(file, partOfType(node, 'initializer_expression')) };
    case 'collection_expression':
    case 'initializer_expression':
      return { kind: 'list', at, entries: lowerEntries(file, node) };
    case 'anonymous_object_creation_expression': {
      const isName = (part: Node) => part.nextSibling?.type === '=';
      const values = partsOf(node).filter((part) => !isName(part));
      const nameOf = ({ previousNamedSibling: before }: Node) => (before && isName(before) ? before : undefined);
      const entries = values.map((part, position) => namedEntry(file, nameOf(part), part, position));
      return { kind: 'record', at, entries };
    }
    case 'tuple_expression': {
      const entry = (arg: Node, position: number) =>
        namedEntry(file, fieldOf(arg, 'name'), partsOf(arg).at(-1) ?? arg, position);
      return { kind: 'record', at, entries: partsOf(node).map(entry) };
    }
    case 'interpolated_string_expression': {
      const piece = (part: Node): Expr[] => {
        if (part.type === 'string_content') return [constant(part.text, at)];
        return part.type === 'interpolation' ? [lowerExpression(file, partsOf(part)[1], part)] : [];
      };
      return { kind: 'text', at, parts: partsOf(node).flatMap(piece) };
    }
    case 'lambda_expression':
    case 'anonymous_method_expression':
      return { kind: 'function', at, fn: lowerFunction(file, node) };
    case 'await_expression':
      return { kind: 'await', at, value: inner() };
    case 'parenthesized_expression':
    case 'checked_expression':
    case 'ref_expression':
      return inner();
    case 'prefix_unary_expression':
    case 'postfix_unary_expression':
      return lowerUnary(file, node);
    case 'binary_expression': {
      const operator = operatorOf(fieldOf(node, 'operator')?.type);
      return { kind: 'binary', at, operator, left: field('left'), right: field('right') };
    }
    case 'conditional_expression': {
      const [test, then, otherwise] = [field('condition'), field('consequence'), field('alternative')];
      return { kind: 'conditional', at, test, then, otherwise };
    }
    case 'assignment_expression': {
      const symbol = fieldOf(node, 'operator')?.type.slice(0, -1);
      const target = lowerTarget(file, fieldOf(node, 'left') ?? node);
      return { kind: 'assign', at, target, value: field('right'), operator: symbol ? operatorOf(symbol) : undefined };
    }
    case 'declaration_expression':
      return { kind: 'declare', at, name: simpleName(fieldOf(node, 'name')), type: lowerType(fieldOf(node, 'type')) };
    case 'cast_expression':
    case 'as_expression':
    case 'is_expression': {
      const isCast = node.type === 'cast_expression';
      const [value, type] = [field(isCast ? 'value' : 'left'), lowerType(fieldOf(node, isCast ? 'type' : 'right'))];
      return type ? { kind: node.type === 'is_expression' ? 'is' : 'cast', at, value, type } : value;
    }
    case 'is_pattern_expression':
      return withSubject(field('expression'), at, (subject) => lowerPattern(file, fieldOf(node, 'pattern'), subject));
    case 'switch_expression':
      return lowerSwitchExpression(file, node);
    case 'typeof_expression':
      return { kind: 'type', at, type: lowerType(fieldOf(node, 'type')) ?? typeRef('object') };
    case 'throw_expression':
      return { kind: 'throw', at, value: inner() };
    default: {
      const value = literalOf(node);
      if (value !== undefined) return constant(value, at);
      const query = node.type === 'query_expression' ? lowerQuery(file, node) : undefined;
      return query ?? { kind: 'unknown', at, parts: partsOf(node).map((part) => lowerExpression(file, part)) };
    }
  }
}
