import type { Node } from 'web-tree-sitter';
import { anyOf } from '../../engine/library/table';
import type { Layout } from '../layout';
import { follow } from '../printing/statements';
import { holds, jumpTypes, statementOf, type Printed, type Style } from '../printing/style';
import { enclosing, fieldOf, fieldText, partsOf } from '../syntax';
import { statementsIn } from './lower-statements';
import { logging } from './print-imports';
import { declaredIn, defaultOf } from './types';

/** Edits that pass an error on. */

/** In a fix's lines, this stands for whatever way the function has of passing `err` on. */
export const PASS_ON = 'return ..., err';

/** This stands for the context that the function has. */
export const CONTEXT = 'context.TODO()';

/** A call whose error must not be dropped; `results` are the names for those before it. */
export const checked = (call: string, results = ''): string =>
  `if ${results}err := ${call}; err != nil {\n\t${PASS_ON}\n}`;

const functions = ['function_declaration', 'method_declaration', 'func_literal'];
export const functionOf = (node: Node): Node | undefined => enclosing(node, ({ type }) => functions.includes(type));

const resultsAt = (node: Node) =>
  declaredIn({ file: '', folder: '', imports: new Map() }, fieldOf(functionOf(node), 'result'));

export const canReturnError = (node: Node): boolean => resultsAt(node).at(-1)?.type.name === 'error';

/**
 * The lines that return the error. A function with no results logs it and returns, if that leaves a loop: in a helper
 * the caller would go on as if all were well. No fix panics, since one bad record would then crash every restart.
 */
export function passingOn(node: Node, error: string): string[] | undefined {
  const results = resultsAt(node);
  if (!canReturnError(node)) {
    const leavesLoop =
      enclosing(node, ({ type }) => type === 'for_statement' || functions.includes(type))?.type === 'for_statement';
    const isMain = fieldText(functionOf(node), 'name') === 'main';
    return results.length === 0 && (leavesLoop || isMain) ? [logging(node, 'stopping', error), 'return'] : undefined;
  }
  const zeros = results.slice(0, -1).map(({ node: written, name, type }) => {
    const isNilable = type.isNullable === true || ['slice', 'map', 'chan', 'func', 'any'].includes(type.name);
    const primitive = defaultOf(type);
    if (name && name.text !== '_') return name.text;
    if (isNilable) return 'nil';
    return primitive === undefined ? `*new(${(fieldOf(written, 'type') ?? written).text})` : JSON.stringify(primitive);
  });
  return [`return ${[...zeros, error].join(', ')}`];
}

/** A context that lives as long as the function: its parameter, or one that its first statements make. */
function contextAt(place: Node): string {
  for (let fn = functionOf(place); fn; fn = fn.parent ? functionOf(fn.parent) : undefined) {
    const parameter = partsOf(fieldOf(fn, 'parameters')).find(
      (each) => fieldOf(each, 'type')?.text === 'context.Context',
    );
    const made = statementsIn(fieldOf(fn, 'body')).findLast(
      (each) =>
        each.endIndex <= place.startIndex &&
        /^(?:context\.(?:Background|WithCancel)|signal\.NotifyContext)\(/.test(fieldText(each, 'right')),
    );
    const name = (fieldOf(parameter, 'name') ?? partsOf(fieldOf(made, 'left'))[0])?.text;
    if (name && name !== '_') return name;
  }
  return 'context.Background()';
}

/** Variables of an interface type, each with the name that the code at `place` has for it under its real type. */
function narrowingsAt(place: Node): [string, string][] {
  return (functionOf(place)?.descendantsOfType(['type_switch_statement', 'type_assertion_expression']) ?? []).flatMap(
    (each): [string, string][] => {
      const isSwitch = each.type === 'type_switch_statement';
      const [wide, narrow] = isSwitch
        ? [fieldOf(each, 'value'), fieldOf(each, 'alias')]
        : [fieldOf(each, 'operand'), partsOf(fieldOf(each.parent?.parent, 'left'))[0]];
      const scope = isSwitch ? each : each.parent?.parent?.parent;
      const isNamed = wide?.type === 'identifier' && narrow !== undefined && wide.text !== 'err';
      return isNamed && scope && holds(scope, place) && each.startIndex < place.startIndex
        ? [[wide.text, narrow.text]]
        : [];
    },
  );
}

/** A fix's lines in the words of the function where they go. */
export function localized(lines: readonly string[], place: Node): string[] | undefined {
  const ending = passingOn(place, 'err');
  const filled = lines
    .flatMap((line) => line.split('\n'))
    .flatMap((line) =>
      line.trim() === PASS_ON ? (ending?.map((each) => line.replace(PASS_ON, () => each)) ?? line) : line,
    );
  if (filled.some((line) => line.trim() === PASS_ON)) return undefined;
  const text = filled.join('\n').replaceAll(CONTEXT, contextAt(place));
  return narrowingsAt(place)
    .reduce(
      (all, [wide, narrow]) => all.replaceAll(`(${wide})`, `(${narrow})`).replaceAll(`(${wide}.`, `(${narrow}.`),
      text,
    )
    .split('\n');
}

/** The variable that a condition compares with nil, or gives to `errors.Is`. */
export function errorIn(condition: Node | undefined): string | undefined {
  const comparison = condition
    ?.descendantsOfType('binary_expression')
    .find((each) => fieldOf(each, 'right')?.type === 'nil');
  const operand = fieldOf(comparison, 'left') ?? partsOf(condition?.descendantsOfType('argument_list')[0])[0];
  return operand?.type === 'identifier' || operand?.type === 'selector_expression' ? operand.text : undefined;
}

const lastAssignedBy = (statement: Node): string | undefined => partsOf(fieldOf(statement, 'left')).at(-1)?.text;

/** The `if` that looks at the error which the statement before it assigns. */
export function checkAfter(statement: Node): Node | undefined {
  const siblings = partsOf(statement.parent);
  const next = siblings[siblings.findIndex(({ id }) => id === statement.id) + 1];
  const error =
    next?.type === 'if_statement' && !fieldOf(next, 'initializer') ? errorIn(fieldOf(next, 'condition')) : undefined;
  return error !== undefined && error.split('.')[0] === lastAssignedBy(statement) ? next : undefined;
}

/** Whether `continue` starts the next round of the loop that reads the record declared at `needs`. */
export function canReadOn(branch: Node, needs: Node | undefined): boolean {
  const loop = enclosing(branch, ({ type }) => type === 'for_statement');
  return loop !== undefined && (!needs || holds(loop, needs));
}

/** Ends a branch with new statements, in place of a jump that ends it now. */
export function endBranch(layout: Layout, branch: Node, lines: readonly string[]): Printed {
  const last = statementsIn(branch).at(-1);
  if (branch.type !== 'block' && !branch.type.endsWith('_case')) return undefined;
  if (!last || !layout.startsLine(last.startIndex)) {
    const indent = layout.indentAt(branch.startIndex);
    const kept = branch.namedChildren
      .flatMap((child) => (child.type === 'comment' ? child : child.namedChildren))
      .filter(({ type }) => !jumpTypes.includes(type));
    const body = layout.block([...kept.map(({ text }) => text), ...lines], indent + layout.unit);
    return branch.type === 'block' ? [layout.replace(branch, `{${body}${layout.newline}${indent}}`)] : undefined;
  }
  const [text, end] = [layout.blockAt(last.startIndex, lines), layout.endOfRemark(last.endIndex, '//')];
  return [
    jumpTypes.includes(last.type) ? layout.edit(last.startIndex, end, text.trimStart()) : layout.insert(end, text),
  ];
}

/** Calls of database/sql, net/http and the common SDKs that give a result before their error. */
const givesResult = anyOf('(Named)?Exec\\w* Query\\w* Do Post\\w* \\w+(One|Many|Item|Object) BulkWrite SendMessage');

export const calleeOf = (call: Node): string => {
  const callee = fieldOf(call, 'function');
  return (fieldOf(callee, 'field') ?? callee)?.text ?? '';
};

/** How many results a fallible call has whose signature is out of sight. */
export const likelyResults = (call: Node): number => (givesResult.test(calleeOf(call)) ? 2 : 1);

/** Replaces a statement that drops all the results of a call with one that passes its error on. */
export function replaceWithCheck(
  layout: Layout,
  statement: Node,
  call: Node,
  results: number,
  place = statement,
): Printed {
  const lines = localized([checked(call.text, '_, '.repeat(results - 1))], place);
  if (!lines || call.text.includes('\n')) return undefined;
  return [layout.replace(statement, layout.blockAt(statement.startIndex, lines).trimStart())];
}

/** Passes on the error that a branch swallows, or that the code takes from a call and never events on. */
export function returnError(style: Style, layout: Layout, node: Node, results?: number): Printed {
  if (node.type === 'block' || node.type.endsWith('_case')) {
    const error = errorIn(fieldOf(node.parent, 'condition') ?? fieldOf(node, 'value'));
    // A branch that already logs the error only has to leave.
    const lines =
      error === undefined
        ? undefined
        : passingOn(node, error)?.slice(
            statementsIn(node).length > 1 || !jumpTypes.includes(statementsIn(node)[0]?.type ?? 'return_statement')
              ? -1
              : 0,
          );
    return lines && endBranch(layout, node, lines);
  }
  const statement = statementOf(style, node);
  if (statement?.type === 'expression_statement' && node.type === 'call_expression')
    return replaceWithCheck(layout, statement, node, results ?? likelyResults(node));
  const targets = partsOf(fieldOf(statement, 'left')).map(({ text }) => text);
  const error = targets.at(-1);
  if (!statement || !error || fieldOf(statement, 'right')?.text !== node.text) return undefined;
  if (targets.every((target) => target === '_')) return replaceWithCheck(layout, statement, node, targets.length);
  // The branch that follows deals with it, in a way that an earlier return would cut off.
  const check = checkAfter(statement);
  const isHandled = check !== undefined && fieldText(check, 'condition') !== `${error} == nil`;
  const ending = error === '_' || isHandled ? undefined : passingOn(statement, error);
  const lines = ending && [`if ${error} != nil {`, ...ending.map((line) => `\t${line}`), '}'];
  return lines && follow(style, layout, statement, (indent) => layout.block(lines, indent));
}
