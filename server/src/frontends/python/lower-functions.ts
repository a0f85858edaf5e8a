import type { Node } from 'web-tree-sitter';
import { typeRef, type Annotation, type Expr, type FunctionDecl, type Parameter, type Stmt } from '../../ir/ir';
import { once, memoizeWeak } from '../../support/memo';
import { plainFunction } from '../ir-builders';
import { fieldOf, fieldText, partOfType, partsOf, partsOfType, spanOf } from '../syntax';
import { lowerTarget } from './lower-assignments';
import { lowerArguments, lowerExpression } from './lower-expressions';
import { lowerBlock } from './lower-statements';
import { lowerType } from './lower-types';
import { builderAt, lastNameOf, type Scope } from './scope';

export const COROUTINE = 'Coroutine';
/** The parameter of the functions that `lambdaOver` makes. */
export const ELEMENT = 'the element';

/** Kept, since each function is asked about several. */
const decoratorsOf = memoizeWeak(({ parent }: Node): Node[] =>
  parent?.type === 'decorated_definition' ? partsOfType(parent, 'decorator') : [],
);

export const isDecorated = (definition: Node, ...names: string[]): boolean =>
  decoratorsOf(definition).some((decorator) => names.includes(lastNameOf(decorator) ?? ''));

export const annotationsOf = (scope: Scope, definition: Node): Annotation[] =>
  decoratorsOf(definition).map((decorator) => {
    const args = lowerArguments(scope, partOfType(decorator, 'call'));
    const expression = once(() => lowerExpression(scope, partsOf(decorator)[0] ?? decorator));
    return { at: spanOf(scope.file, decorator), name: lastNameOf(decorator) ?? '', args, expression };
  });

const inside = (scope: Scope, traits: Partial<Scope> = {}): Scope => ({
  ...scope,
  attributes: undefined,
  breakFlag: undefined,
  isSetup: false,
  assigned: new Set(),
  outer: new Set(),
  ...traits,
});

/** A name that a function assigns anywhere is its own everywhere. */
export function withLocals(scope: Scope, node: Node, body: readonly Stmt[], known: Iterable<string>): Stmt {
  const { at, run, block } = builderAt(scope, node);
  const others = new Set([...known, ...scope.outer]);
  const locals = [...scope.assigned].filter((name) => !others.has(name));
  return block(...locals.map((name) => run({ kind: 'declare', at, name })), ...body);
}

/** The calls in `Annotated[Session, Depends(open_session)]`. */
function marksIn(scope: Scope, type: Node | undefined): Annotation[] | undefined {
  const calls = type?.text.startsWith('Annotated[') ? type.descendantsOfType('call') : undefined;
  return calls?.map((call) => ({
    at: spanOf(scope.file, call),
    name: lastNameOf(call) ?? '',
    args: lowerArguments(scope, call),
  }));
}

function lowerParameter(scope: Scope, node: Node): Parameter[] {
  const holder = node.type === 'typed_parameter' ? partsOf(node)[0] : (fieldOf(node, 'name') ?? node);
  const name = holder?.type === 'identifier' ? holder : partOfType(holder, 'identifier');
  if (!name) return [];
  const fallback = fieldOf(node, 'value');
  const [isRest, isNamedRest] = [holder?.type === 'list_splat_pattern', holder?.type === 'dictionary_splat_pattern'];
  const type = isRest || isNamedRest ? undefined : lowerType(fieldOf(node, 'type'));
  const at = spanOf(scope.file, node);
  const annotations = marksIn(scope, fieldOf(node, 'type'));
  return [
    {
      at,
      name: name.text,
      type,
      annotations,
      isRest,
      isNamedRest,
      fallback: fallback && lowerExpression(scope, fallback),
    },
  ];
}

/** Its body only says that another class has the real one. */
function isAbstract(node: Node): boolean {
  const [only, other] = partsOf(fieldOf(node, 'body')).filter((each) => each.firstNamedChild?.type !== 'string');
  const first = only?.firstNamedChild;
  const isPlaceholder = first?.type === 'ellipsis' || lastNameOf(first) === 'NotImplementedError';
  return (isPlaceholder && !other) || isDecorated(node, 'abstractmethod');
}

function mayFallOff(block: Node | undefined): boolean {
  const last = partsOf(block).at(-1);
  if (last?.type === 'with_statement') return mayFallOff(fieldOf(last, 'body'));
  return fieldOf(last, 'condition')?.type !== 'true';
}

function lowerBody(scope: Scope, node: Node, params: readonly Parameter[], isAsync: boolean): Stmt {
  const { at, run, literal } = builderAt(scope, node);
  const body = fieldOf(node, 'body');
  const names = params.map((param) => param.name);
  if (node.type === 'lambda')
    return withLocals(scope, node, [{ kind: 'return', at, value: body && lowerExpression(scope, body) }], names);
  // A coroutine does nothing until the event loop gets to it.
  const opening = isAsync ? [run({ kind: 'await', at, value: literal(null) })] : [];
  const ending: Stmt[] = mayFallOff(body) ? [{ kind: 'return', at: { ...at, start: at.end } }] : [];
  return withLocals(scope, node, [...opening, lowerBlock(scope, body ?? node), ...ending], names);
}

/** A `def` or a `lambda`. It is a method if `scope` is a class body. */
export function lowerFunction(scope: Scope, node: Node): FunctionDecl {
  const name = fieldText(node, 'name');
  const isMethod = scope.attributes !== undefined && name !== '';
  const isOfSubclass = name === '__init_subclass__';
  const isOnClass = isMethod && (name === '__new__' || isOfSubclass || isDecorated(node, 'classmethod'));
  const isOnObject = isMethod && !isOnClass && !isDecorated(node, 'staticmethod');
  const all = partsOf(fieldOf(node, 'parameters')).flatMap((each) => lowerParameter(scope, each));
  const params = isOnClass || isOnObject ? all.slice(1) : all;
  const receiver = { self: isOnObject ? all[0]?.name : undefined, cls: isOnClass ? all[0]?.name : undefined };
  const isConstructor = isOnObject && name === '__init__';
  const isAsync = node.firstChild?.type === 'async';
  const result = lowerType(fieldOf(node, 'return_type'));
  const own = () => inside(scope, isMethod ? { ...receiver, isOfSubclass, isSetup: isConstructor } : {});
  return {
    at: spanOf(scope.file, node),
    name,
    params,
    typeParams: [],
    isAsync,
    isConstructor,
    isStatic: isMethod && !isOnObject,
    returns: isAsync ? typeRef(COROUTINE, ...(result ? [result] : [])) : result,
    owner: isMethod ? scope.owner : undefined,
    annotations: annotationsOf(scope, node),
    body: isMethod && isAbstract(node) ? undefined : once(() => lowerBody(own(), node, params, isAsync)),
  };
}

/** A function that the source does not have, which assigns its argument to `target` and gives what `make` lowers. */
export function lambdaOver(scope: Scope, node: Node, target: Node | undefined, make: (own: Scope) => Expr): Expr {
  const own = inside(scope, { attributes: scope.attributes });
  const { at, run, assign, name } = builderAt(own, node);
  const binding = target ? [run(assign(lowerTarget(own, target), name(ELEMENT)))] : [];
  const body = withLocals(own, node, [...binding, { kind: 'return', at, value: make(own) }], []);
  return { kind: 'function', at, fn: plainFunction('', [{ at, name: ELEMENT }], at, () => body) };
}
