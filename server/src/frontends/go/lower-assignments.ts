import type { Node } from 'web-tree-sitter';
import { typeRef, type Expr, type Stmt, type TypeRef } from '../../ir/ir';
import { purposeOfName } from '../../engine/verbs';
import type { Span } from '../../report/span';
import { asStatement, block, constant, declared, memberOf, named } from '../ir-builders';
import { fieldOf, fieldText, hasToken, partsOf } from '../syntax';
import { calledMember, isSentinel, lowerExpression, operatorOf } from './lower-expressions';
import { builtin, tupleOf, type Scope } from './scope';
import { passedByValue } from './struct-copies';
import { endsInError, lowerType } from './types';

/** Declarations, assignments and returns: wherever several values travel together. */

export const zeroOf = (type: TypeRef, at: Span): Expr => builtin('zero', at, [], type);

/** The uses of a variable in the statements from its assignment on. */
function usesOf(target: Node): Node[] {
  const statement = target.parent?.parent;
  const holder = statement?.parent;
  const all = holder?.descendantsOfType('identifier', statement?.endPosition, holder.endPosition) ?? [];
  return all.filter(({ text, startIndex }) => text === target.text && startIndex > target.startIndex);
}

const isComparedWithNil = ({ parent }: Node): boolean =>
  parent?.type === 'binary_expression' && fieldOf(parent, 'right')?.type === 'nil';

/** `x.Error()`, and `errors.Is(x, …)` or any other call of that package. */
function isUsedAsError({ parent }: Node): boolean {
  if (parent?.type === 'selector_expression')
    return fieldText(parent, 'field') === 'Error' && parent.parent?.type === 'call_expression';
  return (
    parent?.type === 'argument_list' &&
    fieldText(fieldOf(parent.parent ?? undefined, 'function'), 'operand') === 'errors'
  );
}

/**
 * Without the callee's signature, the last of its results is an error if the code treats it as one. A lone result that
 * is only compared with nil may as well be a pointer, unless the callee is named for an effect.
 */
function holdsError(scope: Scope, target: Node | undefined, call: Node, isLone: boolean): boolean {
  if (!target) return false;
  const { text } = target;
  const type = scope.find(text)?.type;
  if (type) return type.name === 'error';
  if (/^e$|[Ee]rr(?:or)?\d*$|^err[A-Z_]/.test(text)) return true;
  if (call.type !== 'call_expression' || text === '_') return false;
  const uses = usesOf(target);
  // `token.Wait(); return token.Error()`: an error has no other method.
  if (uses.some(({ parent }) => parent?.type === 'selector_expression' && fieldText(parent, 'field') !== 'Error'))
    return false;
  const purpose = purposeOfName(calledMember(call) || fieldText(call, 'function'));
  const isOnlyTested = uses.every((use) => use.parent?.type !== 'selector_expression');
  const isInIf = target.parent?.parent?.parent?.type === 'if_statement';
  const mayBePointer =
    isLone && !(isOnlyTested && (purpose === 'stores' || purpose === 'events' || (!purpose && isInIf)));
  return uses.some((use) => isUsedAsError(use) || (isComparedWithNil(use) && !mayBePointer));
}

/** The values for `targets`, and the statements that must run before them. */
function valuesFor(
  scope: Scope,
  targets: readonly Node[],
  written: readonly Node[],
): { first: Stmt[]; values: Expr[] } {
  const [only] = written;
  if (!only || written.length === targets.length) {
    const values = written
      .map((node, index) =>
        lowerExpression(scope, node, node, { results: 1, takesFailure: holdsError(scope, targets[index], node, true) }),
      )
      .map((value, index) => passedByValue(scope, written[index], value, targets[index]));
    return { first: [], values };
  }
  const at = scope.at(only);
  const taking = { results: targets.length, takesFailure: holdsError(scope, targets.at(-1), only, false) };
  const given = lowerExpression(scope, only, only, taking);
  const value =
    given.kind === 'index' ? tupleOf([given, builtin('contains', at, [given.target, given.key])], at) : given;
  const name = `results ${at.start}`;
  const values = targets.map((_, index) => memberOf(named(name, at), String(index), at));
  return { first: [asStatement(declared(name, value, at))], values };
}

const isEmptyValue = (value: Expr): boolean =>
  value.kind === 'literal'
    ? value.value === null
    : value.kind === 'new' && value.type?.name === 'slice' && value.entries.length === 0;

/** `taken := batch`, shortly before `batch` starts afresh. */
function isSwappedOut(node: Node, value: Node | undefined): boolean {
  const resets = (later: Node | null) =>
    later?.type === 'assignment_statement' && fieldOf(later, 'left')?.text === value?.text;
  const next = node.nextNamedSibling;
  return resets(next) || resets(next?.nextNamedSibling ?? null);
}

/** The type of a variable that `:=` declares, as far as the value's own syntax shows it. */
function heldType(scope: Scope, written: Node | undefined, value: Expr): TypeRef | undefined {
  const type = value.kind === 'new' ? value.type : undefined;
  if (fieldText(written, 'operator') === '&' || fieldText(written, 'function') === 'new')
    return { ...(type ?? typeRef('any')), isNullable: true };
  return written?.type === 'identifier' ? scope.find(written.text)?.type : type;
}

/** `=`, `:=` and the receive of a `select` case. The first target is assigned last, since it names the call's result. */
export function lowerAssignment(scope: Scope, node: Node): Stmt {
  const at = scope.at(node);
  const targets = partsOf(fieldOf(node, 'left'));
  const right = fieldOf(node, 'right');
  const written = right?.type === 'expression_list' ? partsOf(right) : right ? [right] : [];
  const token = fieldOf(node, 'operator')?.text ?? '=';
  const declares = hasToken(node, ':=');
  const { first, values } = valuesFor(scope, targets, written);

  const assignments = targets.flatMap((each, index): Stmt[] => {
    const given = values[index];
    if (!given) return [];
    const { text } = each;
    if (text === '_') return first.length > 0 ? [] : [asStatement(given)];
    const value = isSwappedOut(node, written[index]) ? builtin('copyOf', given.at, [given]) : given;
    if (declares && !scope.declaresHere(text)) {
      const type = value.kind === 'new' ? value.type : undefined;
      const name = scope.declare(each, heldType(scope, written[index], value));
      return [asStatement({ kind: 'declare', at, name, type, value })];
    }
    const target = lowerExpression(scope, each);
    if (token !== '=')
      return [asStatement({ kind: 'assign', at, target, value, operator: operatorOf(token.slice(0, -1)) })];
    // `*order = decoded` changes what the caller holds.
    if (fieldText(each, 'operator') === '*' && !isEmptyValue(value))
      return [asStatement({ kind: 'assign', at, target, value: builtin('stored', at, [target, value]) })];
    const isReset = isEmptyValue(value) && target.kind !== 'index';
    return [
      asStatement({
        kind: 'assign',
        at,
        target,
        value: isReset ? builtin('emptied', value.at, [target, value]) : value,
      }),
    ];
  });
  return block([...first, ...(first.length > 0 ? assignments.reverse() : assignments)], at);
}

/** The specs of a `var` or a `const`. */
export const specsOf = (node: Node): Node[] =>
  partsOf(node).flatMap((part) => (part.type.endsWith('_list') ? partsOf(part) : [part]));

export const namesIn = (spec: Node): Node[] => spec.childrenForFieldName('name').filter((name) => name.type !== ',');

export function lowerVariables(scope: Scope, node: Node): Stmt {
  const body = specsOf(node).flatMap((spec, position) => {
    const [at, names, written] = [scope.at(spec), namesIn(spec), partsOf(fieldOf(spec, 'value'))];
    const typeNode = fieldOf(spec, 'type');
    const stated = typeNode && lowerType(scope.source, typeNode);
    const { first, values } = valuesFor(scope, names, written);
    const isCounted = node.type === 'const_declaration' && (written.length === 0 || written[0]?.type === 'iota');
    const declarations = names.map((name, index) => {
      const given = isCounted ? constant(position, at) : values[index];
      // A package's variable that starts empty is filled by code elsewhere, so its zero says nothing.
      const isBlank = !scope.fn && node.type === 'var_declaration' && given?.kind === 'literal' && !given.value;
      const isContainer =
        ['sync', 'bytes', 'strings'].includes(stated?.from ?? '') || ['slice', 'map'].includes(stated?.name ?? '');
      const zero = stated && (scope.fn ?? isContainer) ? zeroOf(stated, at) : undefined;
      const value = isBlank ? undefined : (given ?? zero);
      // A sentinel error is the only value of a type with its name.
      const type = !scope.fn && isSentinel(name.text) ? typeRef(name.text) : stated;
      return asStatement({ kind: 'declare', at, name: scope.fn ? scope.declare(name, type) : name.text, type, value });
    });
    return [...first, ...declarations];
  });
  return block(body, scope.at(node));
}

export function returnOfNamed(scope: Scope, at: Span): Stmt {
  const parts = (scope.fn?.resultNames ?? []).map((name) => named(name, at));
  return { kind: 'return', at, value: parts.length > 1 ? tupleOf(parts, at) : parts[0] };
}

export function lowerReturn(scope: Scope, node: Node): Stmt {
  const at = scope.at(node);
  const { results = [], resultNames = [], returnsLate = false } = scope.fn ?? {};
  const written = partsOf(partsOf(node)[0]);
  const mayFail = endsInError(results) && written.at(-1)?.type !== 'nil';
  const parts = written.map((each, index) => {
    const isLast = index === written.length - 1;
    const taking = { results: written.length === 1 ? results.length : 1, takesFailure: isLast && mayFail };
    const value = lowerExpression(scope, each, each, taking);
    // An empty struct beside an error only fills the place.
    return mayFail && !isLast && value.kind === 'new' && value.entries.length === 0 ? constant(null, value.at) : value;
  });
  const value = parts.length > 1 ? tupleOf(parts, at) : parts[0];
  if (resultNames.length === 0) return { kind: 'return', at, value };

  const targets = resultNames.map((name) => ({ at, value: named(name, at) }));
  const target: Expr | undefined = targets.length > 1 ? { kind: 'list', at, entries: targets } : targets[0]?.value;
  const assignments = value && target ? [asStatement({ kind: 'assign', at, target, value })] : [];
  return block([...assignments, returnsLate ? { kind: 'return', at } : returnOfNamed(scope, at)], at);
}
