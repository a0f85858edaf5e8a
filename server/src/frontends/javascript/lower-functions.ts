import type { Node } from 'web-tree-sitter';
import {
  typeRef,
  type Annotation,
  type Expr,
  type FunctionDecl,
  type Parameter,
  type Stmt,
  type TypeDecl,
} from '../../ir/ir';
import { once } from '../../support/memo';
import { asStatement, block, keptInField, named } from '../ir-builders';
import { fieldOf, hasToken, partOfType, partsOf, partsOfType, spanOf } from '../syntax';
import { lowerArguments } from './lower-calls';
import { lowerExpression } from './lower-expressions';
import { bind, isPattern, withDefault } from './lower-patterns';
import { lowerReturn, lowerStatement } from './lower-statements';
import { lowerType, typeParametersOf } from './lower-types';
import { calledName, exportedAs, holderOf, nameIn, temporary } from './nodes';
import { isAsynchronous } from './promised';

/** Its own name, or the one under which the code holds it. */
export function nameOfDeclaration(node: Node): string {
  const holder = holderOf(node);
  const target = holder?.type === 'assignment_expression' ? fieldOf(holder, 'left') : undefined;
  const exported = holder?.type === 'export_statement' ? 'default' : exportedAs(target);
  const isHeld = ['variable_declarator', 'public_field_definition', 'pair'].includes(holder?.type ?? '');
  const held = isHeld ? (fieldOf(holder, 'name') ?? fieldOf(holder, 'key')) : (fieldOf(target, 'property') ?? target);
  const own = fieldOf(node, 'name');
  return exported === 'default' ? (own?.text ?? exported) : nameIn(held ?? own);
}

export function parametersOf(fn: Node | undefined): Node[] {
  const lone = fieldOf(fn, 'parameter');
  return lone ? [lone] : partsOf(fieldOf(fn, 'parameters')).filter((each) => targetOf(each).type !== 'this');
}

export const targetOf = (parameter: Node): Node => fieldOf(parameter, 'pattern') ?? parameter;

/** A constructor's parameter that is a field too. */
export const isProperty = (parameter: Node): boolean =>
  partOfType(parameter, 'accessibility_modifier') !== undefined || hasToken(parameter, 'readonly');

/** The `1` of `attempt = 1`. It is given with the arguments, since a retry by recursion runs the body again. */
function startOf(parameter: Node): Node | undefined {
  const value = fieldOf(parameter, 'value');
  return value?.type === 'number' && !isPattern(targetOf(parameter)) ? value : undefined;
}

export function lowerDecorator(file: string, decorator: Node): Annotation {
  const [call] = partsOf(decorator);
  const [name, args] = [calledName(call) ?? call?.text ?? '', call ? lowerArguments(file, call) : []];
  return { at: spanOf(file, decorator), name, args, expression: once(() => lowerExpression(file, call, decorator)) };
}

function lowerParameter(file: string, node: Node): Parameter {
  const target = targetOf(node);
  const isRest = target.type === 'rest_pattern';
  const name = isPattern(target) ? temporary('argument', target) : (isRest ? partsOf(target)[0] : target)?.text;
  const fallback = startOf(node) && lowerExpression(file, startOf(node));
  const annotations = partsOfType(node, 'decorator').map((each) => lowerDecorator(file, each));
  return {
    at: spanOf(file, node),
    name: name ?? '',
    type: lowerType(fieldOf(node, 'type')),
    isRest,
    fallback,
    annotations,
  };
}

/** What a parameter does before the body: its default, its pattern and its field. */
function prologueOf(file: string, node: Node): Expr[] {
  const { name, at } = lowerParameter(file, node);
  const [target, fallback] = [targetOf(node), startOf(node) ? undefined : fieldOf(node, 'value')];
  const bound =
    isPattern(target) || fallback ? bind(file, target, withDefault(file, named(name, at), fallback), true) : [];
  return isProperty(node) ? [...bound, keptInField({ name, at })] : bound;
}

function lowerBody(file: string, fn: Node, body: Node): Stmt {
  const prologue = parametersOf(fn).flatMap((parameter) => prologueOf(file, parameter));
  const own = body.type === 'statement_block' ? lowerStatement(file, body) : lowerReturn(file, body, body);
  return block([...prologue.map(asStatement), own], spanOf(file, body));
}

export function lowerFunction(file: string, node: Node, owner?: TypeDecl): FunctionDecl {
  const body = fieldOf(node, 'body');
  const [isAsync, returns] = [isAsynchronous(node), lowerType(fieldOf(node, 'return_type'))];
  const name = nameOfDeclaration(node);
  return {
    at: spanOf(file, node),
    name,
    params: parametersOf(node).map((parameter) => lowerParameter(file, parameter)),
    typeParams: typeParametersOf(node),
    returns: isAsync && returns?.name !== 'Promise' ? typeRef('Promise') : returns,
    isAsync,
    isStatic: owner !== undefined && (hasToken(node, 'static') || hasToken(node.parent ?? undefined, 'static')),
    isConstructor: owner !== undefined && (name === 'constructor' || node.type === 'function_declaration'),
    owner,
    body: body && once(() => lowerBody(file, node, body)),
  };
}
