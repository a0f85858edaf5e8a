import type { Node } from 'web-tree-sitter';
import { typeRef, type Argument, type Expr, type ExprOf } from '../../ir/ir';
import { anyOf } from '../../engine/library/table';
import type { Span } from '../../report/span';
import { asOptional, constant, declared, memberOf, named } from '../ir-builders';
import { dottedName, hasToken, partOfType, partsOf } from '../syntax';
import { lowerLambda, lowerReference } from './lower-closures';
import { importedMember, lowerExpression, lowerLink, negated, spanOfLink } from './lower-expressions';
import { spanIn, type Scope } from './scope';
import { isCapitalised, lowerTypeArguments, nameOf, typeCalled } from './source';

/** The last expression of a lambda is its result, but only the callee says whether anything takes that. */
export const dropsResult = anyOf(
  'forEach\\w* foreach onEach\\w* also apply launch thread Thread Runnable execute onSuccess onFailure collect(Latest)? ' +
    'consumeEach flow channelFlow sequence ifPresent measureTime(Millis)? measureNanoTime \\w+WithoutResult suspend(Cancellable)?Coroutine',
);
export const givesResult = anyOf(
  'let run with use runCatching withContext runBlocking (coroutine|supervisor)Scope withTimeout(OrNull)? synchronized ' +
    'withLock withPermit \\w*[tT]ransaction',
);
/** Links of a chain that pass a `Result`'s value on without a look at it. */
const passesValueOn = anyOf('onFailure getOrThrow getOrNull getOrElse recover(Catching)?');

export interface CallParts {
  readonly callee: Node | undefined;
  readonly receiver?: Node;
  readonly name: string;
  readonly typeArguments?: Node;
  readonly list?: Node;
  readonly trailing?: Node;
}

/** `f(a) { … }` is one call, which the grammar gives as a call of a call. */
export function partsOfCall(node: Node): CallParts {
  const callee = node.firstChild ?? undefined;
  const [list, trailing] = [partOfType(node, 'value_arguments'), partOfType(node, 'annotated_lambda')];
  if (!list && callee?.type === 'call_expression' && !partOfType(callee, 'annotated_lambda'))
    return { ...partsOfCall(callee), trailing };
  const receiver = callee?.type === 'navigation_expression' ? (callee.firstChild ?? undefined) : undefined;
  // The grammar puts the `!` of `!f(a)` on the name.
  const word = receiver || callee?.type === 'unary_expression' ? callee?.lastChild : callee;
  const name = word?.type === 'identifier' ? nameOf(word) : '';
  return { callee, receiver, name, typeArguments: partOfType(node, 'type_arguments'), list, trailing };
}

function lowerGiven(scope: Scope, node: Node | undefined, label: string, isDropped: boolean): Expr {
  if (node?.type === 'lambda_literal') return lowerLambda(scope, node, label, isDropped);
  if (node?.type === 'labeled_expression')
    return lowerGiven(scope, partsOf(node)[1], nameOf(node.firstChild).slice(0, -1), isDropped);
  return node && hasToken(node, '::') ? lowerReference(scope, node, isDropped) : lowerExpression(scope, node);
}

export function lowerArguments(scope: Scope, list: Node | undefined, label = '', isDropped = false): Argument[] {
  return partsOf(list).map((argument) => {
    const key = hasToken(argument, '=') ? (argument.firstChild ?? undefined) : undefined;
    const written = argument.type === 'value_argument' ? partsOf(argument).at(-1) : argument;
    return {
      name: key && nameOf(key),
      nameAt: key && spanIn(scope, key),
      value: lowerGiven(scope, written, label, isDropped),
      isSpread: hasToken(argument, '*') || written?.type === 'spread_expression' || undefined,
    };
  });
}

const failure = (type: string, at: Span): Expr => ({
  kind: 'throw',
  at,
  value: { kind: 'new', at, type: typeRef(type), args: [], entries: [] },
});

/** The standard library's ways to throw. They are lowered here, so that it is known that the code does not go on. */
function lowerPrecondition(name: string, [first]: readonly Argument[], at: Span): Expr | undefined {
  const type = name.startsWith('require') ? 'IllegalArgumentException' : 'IllegalStateException';
  if (name === 'TODO' || name === 'error') return failure(type, at);
  if (!first) return undefined;
  if (name === 'requireNotNull' || name === 'checkNotNull') return first.value;
  return name === 'require' || name === 'check'
    ? {
        kind: 'conditional',
        at,
        test: negated(first.value, at),
        then: failure(type, at),
        otherwise: constant(null, at),
      }
    : undefined;
}

/** Whether a bare name means something other than the standard library's function of that name. */
export const isOwnName = ({ source }: Scope, name: string): boolean =>
  source.text.includes(`fun ${name}(`) || source.imports.some(({ local }) => local === name);

/** `order?.let { save(it) }` runs its lambda only where there is an order. */
function whenPresent(target: Expr, at: Span, call: (target: Expr) => Expr): Expr {
  const name = target.kind === 'name' ? target.name : `receiver ${at.end}`;
  const left = target.kind === 'name' ? target : declared(name, target, target.at);
  const test: Expr = { kind: 'binary', at: target.at, operator: '!=', left, right: constant(null, at) };
  return { kind: 'conditional', at, test, then: call(named(name, target.at)), otherwise: constant(null, at) };
}

export function lowerCall(scope: Scope, node: Node, isDropped: boolean): Expr {
  const at = spanOfLink(scope, node);
  const { callee, receiver, name, typeArguments, list, trailing } = partsOfCall(node);
  const dropsLambdas = dropsResult.test(name) || (isDropped && givesResult.test(name));
  const label = partOfType(trailing, 'label')?.text.slice(0, -1) ?? name;
  const last = partOfType(trailing, 'lambda_literal');
  const args: Argument[] = [
    ...lowerArguments(scope, list, name, dropsLambdas),
    ...(last ? [{ value: lowerLambda(scope, last, label, dropsLambdas), isTrailing: true }] : []),
  ];
  const typeArgs = lowerTypeArguments(scope.source, typeArguments);
  const calleeAt = { ...at, end: callee?.endIndex ?? at.end };
  const called = (target: Expr): ExprOf<'call'> => ({
    kind: 'call',
    at,
    callee: target.kind === 'name' || target.kind === 'member' ? { ...target, typeArgs } : target,
    args,
  });

  const builtIn = receiver || isOwnName(scope, name) ? undefined : lowerPrecondition(name, args, at);
  if (builtIn) return builtIn;
  const dotted = receiver ? `${dottedName(receiver)}.${name}` : name;
  if (isCapitalised(name) && /^[\p{L}\w.]+$/u.test(dotted))
    return { kind: 'new', at, type: typeCalled(scope.source, dotted, typeArgs), args, entries: [] };
  if (!receiver) {
    const target = lowerLink(scope, callee);
    return called(target.kind === 'cast' ? (importedMember(scope, name, calleeAt) ?? target.value) : target);
  }
  const target = lowerLink(scope, receiver, isDropped && passesValueOn.test(name));
  const [only] = args;
  if (name === 'equals' && only && args.length === 1)
    return { kind: 'binary', at, operator: '==', left: target, right: only.value };
  if (name === 'not' && !only) return negated(target, at);
  if (!hasToken(callee, '?.')) return called(memberOf(target, name, calleeAt));
  const callOnTarget = (on: Expr) => called(asOptional(memberOf(on, name, calleeAt)));
  return args.some(({ value }) => value.kind === 'function')
    ? whenPresent(target, at, callOnTarget)
    : callOnTarget(target);
}
