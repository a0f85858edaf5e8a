import type { Node } from 'web-tree-sitter';
import type { FunctionDecl, Stmt, TypeDecl } from '../../ir/ir';
import type { Span } from '../../report/span';
import { once } from '../../support/memo';
import { asStatement, block, constant, declared, named } from '../ir-builders';
import { fieldOf, fieldText, partsOf } from '../syntax';
import { namesIn, returnOfNamed, zeroOf } from './lower-assignments';
import { lowerBody, statementsIn } from './lower-statements';
import { anonymous, Scope, type FunctionScope } from './scope';
import { bindByValue, changesIn } from './struct-copies';
import { declaredIn, resultType, type Declared } from './types';

export const typeParamsOf = (node: Node): string[] =>
  partsOf(fieldOf(node, 'type_parameters')).flatMap((each) => namesIn(each).map(({ text }) => text));

/** Nested `defer` statements run as the function ends, if they were reached. */
function withDeferred({ deferred }: FunctionScope, body: Stmt, at: Span): Stmt {
  if (deferred.length === 0) return body;
  const flags = deferred.map(({ flag }) => asStatement(declared(flag, constant(false, at), at)));
  const calls = deferred.map(({ flag, call }): Stmt => ({ kind: 'if', at, test: named(flag, at), then: call }));
  return block([...flags, { kind: 'try', at, body, catches: [], cleanup: block(calls.reverse(), at) }], at);
}

const assignsLate = (statements: readonly Node[], results: readonly Declared[]): boolean =>
  statements
    .flatMap((each) => (each.type === 'defer_statement' ? each.descendantsOfType('assignment_statement') : []))
    .some((assignment) => results.some(({ name }) => name?.text === fieldOf(assignment, 'left')?.text));

function lowerFunctionBody(
  outer: Scope,
  node: Node,
  body: Node,
  params: readonly Declared[],
  results: readonly Declared[],
): Stmt {
  const at = outer.at(body);
  const statements = statementsIn(body);
  const resultNames = results.flatMap(({ name }) =>
    name ? (name.text === '_' ? `result ${name.startIndex}` : name.text) : [],
  );
  const returnsLate = resultNames.length > 0 && assignsLate(statements, results);
  const changes = changesIn(body, outer.fn?.changes);
  const fn = { changes, results: results.map(({ type }) => type), resultNames, deferred: [], returnsLate };
  const scope = outer.inner(fn);
  const [receiver] = declaredIn(outer.source, fieldOf(node, 'receiver'));
  for (const { name, type } of [...params, ...results]) if (name) scope.bind(name.text, name.text, type);
  const copies = bindByValue(scope, receiver, params);

  const zeros = results.flatMap(({ type, node: written }, index) => {
    const name = resultNames[index];
    return name ? asStatement({ kind: 'declare', at, name, type, value: zeroOf(type, outer.at(written)) }) : [];
  });
  const own = withDeferred(fn, lowerBody(scope, statements, at), at);
  if (!returnsLate) return block([...copies, ...zeros, own], at);
  const ownCall = asStatement({ kind: 'call', at, callee: anonymous(at, own), args: [] });
  return block([...copies, ...zeros, ownCall, returnOfNamed(scope, at)], at);
}

export function lowerFunction(scope: Scope, node: Node, owner?: TypeDecl): FunctionDecl {
  const params = declaredIn(scope.source, fieldOf(node, 'parameters'));
  const results = declaredIn(scope.source, fieldOf(node, 'result'));
  const written = fieldOf(node, 'body');
  const body = written && once(() => lowerFunctionBody(scope, node, written, params, results));
  // A literal sees the variables that are declared so far, and no later ones.
  if (scope.fn) body?.();
  return {
    at: scope.at(node),
    owner,
    body,
    isAsync: false,
    isStatic: false,
    name: fieldText(node, 'name'),
    typeParams: typeParamsOf(node),
    returns: resultType(results.map(({ type }) => type)),
    params: params.map(({ node: each, name, type }) => ({
      at: scope.at(name ?? each),
      name: name?.text ?? '_',
      type,
      isRest: each.type === 'variadic_parameter_declaration',
    })),
  };
}
