import type { Node } from 'web-tree-sitter';
import { applyEdits } from '../../report/edits';
import type { Layout } from '../layout';
import type { Printed } from '../printing/style';
import { enclosing, fieldOf, fieldText, partsOf } from '../syntax';
import { fallible } from '../../models/go/library';
import { statementsIn } from './lower-statements';
import {
  calleeOf,
  canReturnError,
  endBranch,
  errorIn,
  functionOf,
  likelyResults,
  passingOn,
  replaceWithCheck,
} from './print-errors';

/** Edits that run a goroutine's work in the loop itself. */

const namesDeclaredBy = (statement: Node): string[] =>
  statement.type === 'short_var_declaration'
    ? partsOf(fieldOf(statement, 'left')).map(({ text }) => text)
    : statement.type === 'var_declaration'
      ? statement
          .descendantsOfType('var_spec')
          .flatMap((spec) => spec.childrenForFieldName('name').map(({ text }) => text))
      : [];

/** `go func(m kafka.Message) {…}(r)` needs `m := r`. */
function bindingsOf(call: Node, literal: Node): (readonly [string, string])[] {
  const names = partsOf(fieldOf(literal, 'parameters')).flatMap((each) => each.childrenForFieldName('name'));
  const given = partsOf(fieldOf(call, 'arguments'));
  return names
    .map(({ text }, index) => [text, given[index]?.text ?? 'nil'] as const)
    .filter(([name, value]) => name !== value && name !== '_');
}

/** The edits within a closure's body that pass its errors on from `place`. Undefined if it returns for another reason. */
function passingErrorsOn(layout: Layout, literal: Node, place: Node): Printed {
  const own = (type: string) => literal.descendantsOfType(type).filter((each) => functionOf(each)?.id === literal.id);
  const endingOf = (check: Node | undefined) => {
    const error = errorIn(fieldOf(check, 'condition'));
    const isFailure = error !== undefined && /err/i.test(error) && fieldText(check, 'condition') === `${error} != nil`;
    return isFailure ? passingOn(place, error)?.at(-1) : undefined;
  };
  const returns = own('return_statement').map((statement) => {
    const check = enclosing(statement, ({ type, id }) => type === 'if_statement' || id === literal.id);
    const line = endingOf(check);
    return line === undefined ? undefined : layout.replace(statement, line);
  });
  const dropped = statementsIn(fieldOf(literal, 'body')).flatMap((statement) => {
    const [branch, ending] = [
      fieldOf(statement, 'consequence'),
      canReturnError(place) ? endingOf(statement) : undefined,
    ];
    // `if err != nil { log.Print(err) }` only logged because a goroutine has nobody to tell.
    if (
      branch &&
      ending &&
      statement.id === statementsIn(fieldOf(literal, 'body')).at(-1)?.id &&
      !/\b(?:return|Fatal\w*|panic|Exit)\b/.test(branch.text)
    )
      return endBranch(layout, branch, [ending]) ?? [];
    const [call] = statement.type === 'expression_statement' ? partsOf(statement) : [];
    return call && fallible.test(calleeOf(call))
      ? (replaceWithCheck(layout, statement, call, likelyResults(call), place) ?? [])
      : [];
  });
  return own('defer_statement').length === 0 && returns.every((edit) => edit !== undefined)
    ? [...returns, ...dropped]
    : undefined;
}

/** The body of `go func() {…}()` takes the statement's place. */
function inlined(layout: Layout, statement: Node, call: Node, literal: Node): Printed {
  const [body, edits] = [fieldOf(literal, 'body'), passingErrorsOn(layout, literal, statement)];
  if (!body || !edits || fieldOf(literal, 'result')) return undefined;
  const bindings = bindingsOf(call, literal);
  const inBody = edits.map((edit) => ({
    ...edit,
    start: edit.start - body.startIndex,
    end: edit.end - body.startIndex,
  }));
  const outer = layout.indentAt(statement.startIndex);
  const own = layout.startsLine(statementsIn(body)[0]?.startIndex ?? 0) ? outer + layout.unit : outer;
  const [first = '', ...rest] = applyEdits(body.text, inBody).slice(1, -1).trim().split(layout.newline);
  const lines = [
    ...bindings.map(([name, value]) => `${name} := ${value}`),
    first,
    ...rest.map((line) => line.replace(own, '')),
  ];

  // Its variables stay in a block of their own where the loop has others of those names.
  const declared = [...bindings.map(([name]) => name), ...statementsIn(body).flatMap(namesDeclaredBy)];
  const siblings = partsOf(statement.parent).filter(({ id }) => id !== statement.id);
  const usedLater = siblings
    .filter(({ startIndex }) => startIndex > statement.startIndex)
    .flatMap((each) => each.descendantsOfType('identifier').map(({ text }) => text))
    .filter((name) => name !== 'err');
  const clashes = (names: readonly string[]) =>
    names.some((name) => usedLater.includes(name)) ||
    (names.length > 0 && names.every((name) => siblings.flatMap(namesDeclaredBy).includes(name)));
  const needsBlock =
    declared.length > 0 &&
    [...bindings.map(([name]) => [name]), ...statementsIn(body).map(namesDeclaredBy)].some(clashes);
  const all = needsBlock ? ['{', ...lines.map((line) => line && layout.unit + line), '}'] : lines;
  return [
    layout.replace(statement, all.map((line, index) => (index > 0 && line ? outer + line : line)).join(layout.newline)),
  ];
}

/** A goroutine becomes plain code, whose error is passed on. `results` is absent where the signature is out of sight. */
export function waitFor(layout: Layout, node: Node, results?: number): Printed {
  const [call] = node.type === 'go_statement' ? partsOf(node) : [];
  if (!call) return undefined;
  const [callee, plain] = [fieldOf(call, 'function'), [layout.edit(node.startIndex, call.startIndex, '')]];
  // A closure that defers, or returns early, still needs to be one.
  if (callee?.type === 'func_literal') return inlined(layout, node, call, callee) ?? plain;
  const count =
    results ?? (callee?.type === 'selector_expression' && fallible.test(calleeOf(call)) ? likelyResults(call) : 0);
  return count > 0 ? replaceWithCheck(layout, node, call, count) : plain;
}
