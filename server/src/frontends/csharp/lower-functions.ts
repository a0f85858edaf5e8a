import type { Node } from 'web-tree-sitter';
import type { Annotation, FunctionDecl, Parameter, Stmt, TypeDecl } from '../../ir/ir';
import { once } from '../../support/memo';
import { fieldOf, hasToken, partOfType, partsOfType, spanOf } from '../syntax';
import { lowerArguments, lowerExpression } from './lower-expressions';
import { initializerOf, lowerStatement } from './lower-statements';
import { lowerType, simpleName } from './lower-types';
import { partsOf } from './nodes';

export const modifiersOf = (node: Node): string[] => partsOfType(node, 'modifier').map(({ text }) => text);

export const typeParamsOf = (node: Node): string[] =>
  partsOf(partOfType(node, 'type_parameter_list')).map((param) => simpleName(fieldOf(param, 'name')));

export function annotationsOf(file: string, node: Node): Annotation[] {
  const attributes = partsOfType(node, 'attribute_list').flatMap(partsOf);
  return attributes.map((attribute) => ({
    at: spanOf(file, attribute),
    name: lowerType(fieldOf(attribute, 'name'))?.name ?? '',
    args: lowerArguments(file, partOfType(attribute, 'attribute_argument_list')),
  }));
}

export function lowerParameters(file: string, list: Node | undefined): Parameter[] {
  if (list?.type === 'implicit_parameter') return [{ at: spanOf(file, list), name: list.text }];
  const lower = (node: Node): Parameter => {
    const fallback = node === list ? undefined : initializerOf(node);
    return {
      at: spanOf(file, node),
      name: simpleName(fieldOf(node, 'name')),
      type: lowerType(fieldOf(node, 'type')),
      fallback: fallback && lowerExpression(file, fallback),
      isRest: node === list || node.firstChild?.text === 'params' || undefined,
      annotations: annotationsOf(file, node),
    };
  };
  // The grammar puts a `params` parameter's name and type on the list itself.
  return [...partsOfType(list, 'parameter'), ...(list && fieldOf(list, 'name') ? [list] : [])].map(lower);
}

export function lowerBody(file: string, body: Node): Stmt {
  if (body.type === 'block') return lowerStatement(file, body);
  const value = lowerExpression(file, body.type === 'arrow_expression_clause' ? partsOf(body)[0] : body, body);
  return { kind: value.kind === 'throw' ? 'expression' : 'return', at: value.at, value };
}

export function lowerFunction(file: string, node: Node, owner?: TypeDecl): FunctionDecl {
  const modifiers = modifiersOf(node);
  const body = fieldOf(node, 'body') ?? partOfType(node, 'block');
  const parameters = fieldOf(node, 'parameters');
  const chain = partOfType(node, 'constructor_initializer');
  return {
    at: spanOf(file, node),
    name: simpleName(fieldOf(node, 'name')),
    params: lowerParameters(file, parameters),
    typeParams: typeParamsOf(node),
    returns: lowerType(fieldOf(node, 'returns') ?? fieldOf(node, 'type')),
    isAsync: modifiers.includes('async'),
    isStatic: modifiers.includes('static'),
    isExtension: modifiers.includes('static') && partsOf(parameters).slice(0, 1).flatMap(modifiersOf).includes('this'),
    isConstructor: node.type === 'constructor_declaration',
    chain: chain && {
      to: hasToken(chain, 'this') ? 'this' : 'base',
      args: lowerArguments(file, partOfType(chain, 'argument_list')),
    },
    owner,
    annotations: annotationsOf(file, node),
    body: body && once(() => lowerBody(file, body)),
  };
}
