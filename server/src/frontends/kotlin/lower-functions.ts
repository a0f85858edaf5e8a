import type { Node } from 'web-tree-sitter';
import { typeRef, type FunctionDecl, type Parameter, type Stmt, type TypeRef } from '../../ir/ir';
import { RECEIVER, SUSPEND } from '../../models/kotlin/marks';
import { once } from '../../support/memo';
import { enclosing, fieldOf, partOfType, partsOf, partsOfType } from '../syntax';
import { annotationsOf, hasModifier } from './lower-annotations';
import { isOwnName, partsOfCall } from './lower-calls';
import { lowerExpression } from './lower-expressions';
import { lowerStatement } from './lower-statements';
import { inFunction, returning, spanIn, type Scope } from './scope';
import { declaredType, isCapitalised, lowerType, lowerTypeArguments, nameOf, typeCalled } from './source';

export const typeParamsOf = (node: Node): string[] =>
  partsOf(partOfType(node, 'type_parameters')).map((param) => nameOf(partOfType(param, 'identifier')));

/** A parameter's modifiers come before its node, and its default after it. */
export function lowerParameters(scope: Scope, list: Node | undefined): Parameter[] {
  const parts = partsOf(list);
  return parts.flatMap((node, place) => {
    if (node.type !== 'parameter') return [];
    const [before, after] = [parts[place - 1], parts[place + 1]];
    const modifiers = before?.type === 'parameter_modifiers' ? before : undefined;
    return {
      at: spanIn(scope, node),
      name: nameOf(partOfType(node, 'identifier')),
      type: declaredType(scope.source, node),
      fallback: after && !after.type.startsWith('parameter') ? lowerExpression(scope, after) : undefined,
      isRest: hasModifier(modifiers, 'vararg') || undefined,
      annotations: annotationsOf(scope, modifiers),
    };
  });
}

const literalTypes = new Map(Object.entries({ number_literal: 'int', string_literal: 'String' }));

const MAX_HELPERS = 2;

/** What `Retry.builder().build()` and `RetryBuilder().create()` build. */
function builtType({ source }: Scope, call: Node): TypeRef | undefined {
  const [, owner] = /^(\p{Lu}\w*?)(?:Builder\b|\s*\.\s*(?:builder|newBuilder)\b)/u.exec(call.text) ?? [];
  return owner ? typeCalled(source, owner) : undefined;
}

function returnTypeOf(scope: Scope, fn: Node, depth = 0): TypeRef | undefined {
  const list = partOfType(fn, 'function_value_parameters');
  const [body] = partsOf(partOfType(fn, 'function_body'));
  const written = partsOf(fn).find((part) => part.type.endsWith('_type') && part.startIndex > (list?.startIndex ?? 0));
  if (written) return lowerType(scope.source, written);
  return body && body.type !== 'block' ? inferredType(scope, body, depth) : typeRef('void');
}

/** What a function of the same class, or at the top of the same file, gives. */
function typeOfHelper(scope: Scope, call: Node, name: string, depth: number): TypeRef | undefined {
  if (depth >= MAX_HELPERS || !isOwnName(scope, name)) return undefined;
  const [helper, other] = [enclosing(call, ({ type }) => type === 'class_body'), call.tree.rootNode]
    .flatMap((body) => partsOfType(body, 'function_declaration'))
    .filter((fn) => nameOf(fieldOf(fn, 'name')) === name);
  return helper && !other && typeParamsOf(helper).length === 0 ? returnTypeOf(scope, helper, depth + 1) : undefined;
}

/** The type of an expression where its file shows that: `KafkaTemplate(factory).apply { … }`, or `true`. */
export function inferredType(scope: Scope, value: Node | undefined, depth = 0): TypeRef | undefined {
  const { source } = scope;
  let node = value;
  while (node?.type === 'call_expression') {
    const { name, receiver, typeArguments } = partsOfCall(node);
    if (isCapitalised(name)) return typeCalled(source, name, lowerTypeArguments(source, typeArguments));
    if (!receiver) return typeOfHelper(scope, node, name, depth);
    if (name === 'build' || name === 'create') return builtType(scope, node);
    node = name === 'apply' || name === 'also' ? receiver : undefined;
  }
  const isFlag = node?.type === 'identifier' && (node.text === 'true' || node.text === 'false');
  const name = isFlag ? 'boolean' : literalTypes.get(node?.type ?? '');
  return name === undefined ? undefined : typeRef(name);
}

/** An extension takes its receiver as a first parameter, as it does on the JVM. */
export function receiverParameter(scope: Scope, node: Node, before: Node | undefined): Parameter[] {
  const type = partsOf(node).find((part) => part.type.endsWith('_type') && part.startIndex < (before?.startIndex ?? 0));
  return type ? [{ at: spanIn(scope, type), name: RECEIVER, type: lowerType(scope.source, type) }] : [];
}

/** A block, or `= expression`. */
export function bodyOf(scope: Scope, node: Node, returns?: TypeRef): (() => Stmt) | undefined {
  const [body] = partsOf(partOfType(node, 'function_body'));
  const sink = body?.type === 'block' || returns?.name === 'void' ? undefined : returning;
  return body && once(() => lowerStatement(scope, body, sink));
}

export function lowerFunction(outer: Scope, node: Node, before: readonly Node[] = []): FunctionDecl {
  const [at, name] = [spanIn(outer, node), nameOf(fieldOf(node, 'name'))];
  const scope = inFunction(outer, at, name);
  const list = partOfType(node, 'function_value_parameters');
  const returns = returnTypeOf(scope, node);
  const marks = hasModifier(node, 'suspend') ? [{ at, name: SUSPEND, args: [] }] : [];
  return {
    at,
    name,
    params: [...receiverParameter(scope, node, list), ...lowerParameters(scope, list)],
    typeParams: typeParamsOf(node),
    returns,
    // Its caller waits for a suspending function as for any other.
    isAsync: false,
    isStatic: false,
    annotations: [...annotationsOf(scope, node, before), ...marks],
    body: bodyOf(scope, node, returns),
  };
}
