import type { Node } from 'web-tree-sitter';
import type { Expr } from '../../ir/ir';
import type { Span } from '../../report/span';
import { callOn } from '../ir-builders';
import { enclosing, fieldOf, partsOf } from '../syntax';

/** Small readers of the TypeScript grammar. */

export const functionExpressions = ['arrow_function', 'function_expression', 'generator_function'];
export const functionDeclarations = ['function_declaration', 'generator_function_declaration'];
export const functionTypes = [...functionExpressions, ...functionDeclarations, 'method_definition'];
export const loopTypes = ['while_statement', 'for_statement', 'for_in_statement', 'do_statement'];
export const classTypes = ['class_declaration', 'abstract_class_declaration', 'class'];
export const variableStatements = ['lexical_declaration', 'variable_declaration'];
const wrapperTypes = ['parenthesized_expression', 'non_null_expression', 'as_expression', 'satisfies_expression'];

export const functionAround = (node: Node): Node | undefined =>
  enclosing(node.parent, (each) => functionTypes.includes(each.type));

/** The expression inside any parentheses and type assertions. */
export const unwrapped = (node: Node | undefined): Node | undefined =>
  node && wrapperTypes.includes(node.type) ? unwrapped(partsOf(node)[0]) : node;

/** What takes an expression's value, outside any parentheses and type assertions. */
export const holderOf = (node: Node): Node | undefined =>
  enclosing(node.parent, (each) => !wrapperTypes.includes(each.type));

/** The text of a name, or of a quoted one. */
export const nameIn = (node: Node | undefined): string =>
  node?.type === 'string' ? node.text.slice(1, -1) : (node?.text ?? '');

/** The last name of what a call calls. */
export function calledName(call: Node | undefined): string | undefined {
  const callee = call?.type === 'call_expression' ? fieldOf(call, 'function') : undefined;
  return callee?.type === 'identifier' ? callee.text : fieldOf(callee, 'property')?.text;
}

export const argumentsOf = (call: Node | undefined): Node[] => partsOf(fieldOf(call, 'arguments'));

/** The module that `require('x')` or `import('x')` names. */
export function requiredBy(node: Node | undefined): string | undefined {
  const callee = node?.type === 'call_expression' ? fieldOf(node, 'function') : undefined;
  const [specifier] = callee?.type === 'import' || callee?.text === 'require' ? argumentsOf(node) : [];
  return specifier?.type === 'string' ? nameIn(specifier) : undefined;
}

/** The name that `exports.x` stands for; `default` for `module.exports` itself. */
export function exportedAs(node: Node | undefined): string | undefined {
  const owner = node?.type === 'member_expression' ? fieldOf(node, 'object') : undefined;
  if (!owner || owner.endIndex - owner.startIndex > 'module.exports'.length) return undefined;
  const name = fieldOf(node, 'property')?.text;
  if (owner.text === 'module') return name === 'exports' ? 'default' : undefined;
  return owner.text === 'exports' || owner.text === 'module.exports' ? name : undefined;
}

/** A variable that the source cannot name. */
export const temporary = (purpose: string, node: Node): string => `${purpose} ${node.startIndex} ${node.endIndex}`;

export function methodCall(target: Expr, name: string, at: Span, ...args: Expr[]): Expr {
  return { ...callOn(target, name, at, args), isImplicit: true };
}
