import type { Node } from 'web-tree-sitter';
import type { Expr, ExprOf, Parameter, Stmt } from '../../ir/ir';
import { once } from '../../support/memo';
import { asStatement, block, callOn, named, plainFunction } from '../ir-builders';
import { anonymousObject, referenceTo } from '../java/lower-closures';
import { dottedName, partOfType, partsOf, partsOfType } from '../syntax';
import { lowerArguments } from './lower-calls';
import { importedMember, lowerLink } from './lower-expressions';
import { lowerFunction } from './lower-functions';
import { lowerBlock, lowerPattern, lowerStatement } from './lower-statements';
import { returning, spanIn, type Scope } from './scope';
import { declaredType, isCapitalised, lowerType, nameOf, typeCalled, typeIn } from './source';

/** Lambdas, references to functions, and object expressions. */

export const statementsOfLambda = (node: Node | undefined): Node[] =>
  partsOf(node).filter(({ type }) => type !== 'lambda_parameters');

/** `label` is what `return@` calls it. `isDropped` says that nothing takes its result. */
export function lowerLambda(outer: Scope, node: Node, label: string | undefined, isDropped: boolean): Expr {
  const at = spanIn(outer, node);
  const written = partsOf(partOfType(node, 'lambda_parameters'));
  const takesIt = written.length === 0 && /\bit\b/.test(node.text);
  const params = written.map((param, place): Parameter => {
    const name = nameOf(partOfType(param, 'identifier')) || `argument ${place}`;
    return { at: spanIn(outer, param), name, type: declaredType(outer.source, param) };
  });
  // Only its callee knows whether `it` is its own. If it is given nothing, it is that of the lambda around it.
  if (takesIt) params.push({ at, name: 'it', fallback: outer.hasIt ? named('it', at) : undefined });
  const smartCasts = new Map([...(outer.smartCasts ?? [])].filter(([name]) => !params.some((p) => p.name === name)));
  const scope = { ...outer, smartCasts, exits: [...outer.exits, { at, label }], hasIt: takesIt || outer.hasIt };
  const body = (): Stmt => {
    const patterns = written.flatMap((param, place) => {
      if (param.type !== 'multi_variable_declaration') return [];
      const target = lowerPattern(scope, param);
      return asStatement({ kind: 'assign', at: target.at, target, value: named(`argument ${place}`, target.at) });
    });
    return block([...patterns, ...lowerBlock(scope, statementsOfLambda(node), isDropped ? undefined : returning)], at);
  };
  return { kind: 'function', at, fn: plainFunction('', params, at, body) };
}

export function lowerAnonymousFunction(scope: Scope, node: Node): Expr {
  const fn = lowerFunction(scope, node);
  return { kind: 'function', at: fn.at, fn };
}

/** `::save`, `store::save` and `Order::class`. */
export function lowerReference(scope: Scope, node: Node, isDropped: boolean): Expr {
  const at = spanIn(scope, node);
  const name = nameOf(node.lastChild);
  const owner = node.firstChild?.isNamed ? node.firstChild : undefined;
  const path = (owner && dottedName(owner)?.replace(/<.*/, '').split('.')) ?? [];
  const isOfType = isCapitalised(path.at(-1) ?? '');
  if (name === 'class' && isOfType) return { kind: 'type', at, type: typeCalled(scope.source, path.join('.')) };
  const target = once((): Expr | undefined => {
    if (!owner?.type.endsWith('_type')) return owner && lowerLink(scope, owner);
    // The grammar takes `this.store` in `this.store::save` for a type.
    const [first = '', ...rest] = path;
    const head: Expr = first === 'this' ? { kind: 'this', at } : named(first, at);
    return rest.reduce((on: Expr, member): Expr => ({ kind: 'member', at, target: on, name: member }), head);
  });
  if (name === 'class') return { kind: 'unknown', at, parts: [] };
  return referenceTo(at, (values) => {
    const [on, args] = [target(), values.map((value) => ({ value }))];
    const value: Expr = isCapitalised(name)
      ? { kind: 'new', at, type: typeCalled(scope.source, name), args, entries: [] }
      : on
        ? callOn(on, name, at, values)
        : { kind: 'call', at, callee: importedMember(scope, name, at) ?? named(name, at), args };
    return { kind: isDropped ? 'expression' : 'return', at, value };
  });
}

/** Its functions become members of the object, and its properties variables that they all see. */
export function withMembers(scope: Scope, creation: ExprOf<'new'>, body: Node | undefined): Expr {
  const methods = partsOfType(body, 'function_declaration').map((each) => lowerFunction(scope, each));
  const others = partsOf(body).filter(({ type }) => type !== 'function_declaration');
  const statements = others.map((each) => lowerStatement(scope, partOfType(each, 'block') ?? each));
  const { at } = creation;
  return anonymousObject(creation, methods, [{ kind: 'statements', at, body: block(statements, at) }], () => []);
}

export function lowerObjectLiteral(scope: Scope, node: Node): Expr {
  const [base] = partsOf(partOfType(node, 'delegation_specifiers'));
  const invocation = partOfType(base, 'constructor_invocation');
  const type = lowerType(scope.source, typeIn(invocation ?? partOfType(base, 'explicit_delegation') ?? base));
  const args = lowerArguments(scope, partOfType(invocation, 'value_arguments'));
  const creation = { kind: 'new', at: spanIn(scope, node), type, args, entries: [] } as const;
  return withMembers(scope, creation, partOfType(node, 'class_body'));
}
