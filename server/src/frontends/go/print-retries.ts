import type { Node } from 'web-tree-sitter';
import type { Intent } from '../../report/intent';
import type { Layout } from '../layout';
import { ATTEMPTS, counterAt, goOnWithBatch, indented, insertInto, lastRoundOf, PAUSE_MS } from '../printing/retries';
import { statementOf, type Printed, type Style } from '../printing/style';
import { enclosing, fieldOf, fieldText, partsOf } from '../syntax';
import { checkAfter, functionOf, likelyResults, localized, passingOn } from './print-errors';

/** Edits that call again while a call returns an error, and that say what happens once a record is given up. */

/** `operator` declares the variables, or says that they are there already. */
function retryLines(counter: string, targets: readonly string[], call: Node, operator: string): string[] | undefined {
  const error = targets.at(-1);
  // The types of the other results are out of sight, so they cannot be declared ahead.
  if (operator === ':=' && targets.slice(0, -1).some((name) => name !== '_')) return undefined;
  return [
    ...(operator === ':=' ? [`var ${error} error`] : []),
    `for ${counter} := 1; ${counter} <= ${ATTEMPTS}; ${counter}++ {`,
    `\tif ${targets.join(', ')} = ${call.text}; ${error} == nil {`,
    '\t\tbreak',
    '\t}',
    `\ttime.Sleep(time.Duration(${counter}) * ${PAUSE_MS} * time.Millisecond)`,
    '}',
  ];
}

/** How `names` are assigned by a new statement in the place of `statement`. Undefined where a later `:=` would clash. */
function operatorFor(statement: Node, names: readonly string[]): string | undefined {
  const own = names.filter((name) => name !== '_');
  const declarations = partsOf(statement.parent).filter(
    ({ type }) => type === 'short_var_declaration' || type === 'var_declaration',
  );
  const namesOf = (each: Node) =>
    (each.type === 'var_declaration'
      ? each.descendantsOfType('var_spec').flatMap((spec) => spec.childrenForFieldName('name'))
      : partsOf(fieldOf(each, 'left'))
    )
      .map(({ text }) => text)
      .filter((name) => name !== '_');
  const [earlier, later] = [-1, 1].map((side) =>
    declarations.filter(({ startIndex }) => Math.sign(startIndex - statement.startIndex) === side).map(namesOf),
  );
  if (later?.some((declared) => declared.every((name) => own.includes(name)))) return undefined;
  return own.every((name) => earlier?.flat().includes(name)) ? '=' : ':=';
}

export function retry(
  style: Style,
  layout: Layout,
  call: Node,
  { instead }: Intent & { to: 'retry' },
  results?: number,
): Printed {
  const [statement, counter] = [statementOf(style, call), counterAt(call)];
  if (!statement || !counter || call.type !== 'call_expression' || call.text.includes('\n')) return undefined;
  const assignment = statement.type === 'if_statement' ? fieldOf(statement, 'initializer') : statement;
  const written = partsOf(fieldOf(assignment, 'left')).map(({ text }) => text);
  const text = (lines: readonly string[]) => layout.blockAt(statement.startIndex, lines);

  // The code drops the error, so it needs a variable and a branch too.
  if (instead) {
    const isDropped = statement.text === call.text || (written.length > 0 && written.every((name) => name === '_'));
    const targets = [...Array<string>((written.length || (results ?? likelyResults(call))) - 1).fill('_'), 'err'];
    const [operator, lines] = [operatorFor(statement, targets), localized(instead, statement)];
    const loop = operator && retryLines(counter, targets, call, operator);
    return isDropped && loop && lines
      ? [layout.replace(statement, text([...loop, 'if err != nil {', ...indented(lines), '}']).trimStart())]
      : undefined;
  }
  const check = assignment === statement ? checkAfter(statement) : statement;
  if (!assignment || !check || fieldText(assignment, 'right') !== call.text || written.at(-1) === '_') return undefined;
  const operator = assignment.type === 'short_var_declaration' ? operatorFor(statement, written) : '=';
  const [loop, condition] = [operator && retryLines(counter, written, call, operator), fieldOf(check, 'condition')];
  if (!loop || !condition) return undefined;
  // `if err := save(); err != nil {` is split, so that the loop comes before the `if`.
  return check === statement
    ? [layout.edit(statement.startIndex, condition.startIndex, text([...loop, 'if ']).trimStart())]
    : [layout.replace(statement, text(loop).trimStart())];
}

export function giveUpWith(style: Style, layout: Layout, branch: Node, intent: Intent & { to: 'giveUpWith' }): Printed {
  const lines = localized(intent.lines, branch);
  if (!lines || branch.type !== 'block' || goOnWithBatch(style, layout, branch, intent)?.length !== 0) return undefined;
  const movesOffset = ({ startIndex, endIndex }: Node) =>
    intent.moves.some(({ start }) => startIndex <= start && start < endIndex);
  if (!intent.isRetrying) return insertInto(style, layout, branch, lines, movesOffset);
  const header = partsOf(enclosing(branch, ({ type }) => type === 'for_statement'))[0];
  const test =
    header?.type === 'for_clause' ? lastRoundOf(fieldOf(header, 'condition'), fieldText(header, 'update')) : undefined;
  return test ? insertInto(style, layout, branch, [`if ${test} {`, ...indented(lines), '}'], movesOffset) : undefined;
}

/** The callback of `fetches.EachRecord` cannot return an error, so it becomes the body of a loop, which can. */
export function asLoopThatReturns(style: Style, layout: Layout, branch: Node, error: string): Printed {
  const callback = functionOf(branch);
  const call = callback?.parent?.parent;
  const [statement, body] = [call ? statementOf(style, call) : undefined, fieldOf(callback, 'body')];
  const [ending, record] = [
    statement && passingOn(statement, error)?.at(-1),
    fieldText(partsOf(fieldOf(callback, 'parameters'))[0], 'name'),
  ];
  const callee = fieldOf(call, 'function');
  if (!statement || !body || !ending || fieldText(callee, 'field') !== 'EachRecord' || body.text.includes('defer '))
    return undefined;
  const returns = body.descendantsOfType('return_statement').filter((each) => functionOf(each)?.id === callback?.id);
  const isInLoop = (each: Node) =>
    enclosing(each, ({ type, id }) => type === 'for_statement' || id === body.id)?.id !== body.id;
  const isOwn = (each: Node) => each.parent?.parent?.id === branch.id;
  const added = returns.some(isOwn) ? [] : insertInto(style, layout, branch, [ending], () => false);
  if (!added || returns.some(isInLoop)) return undefined;
  return [
    layout.edit(
      statement.startIndex,
      body.startIndex,
      `for _, ${record} := range ${fieldText(callee, 'operand')}.Records() `,
    ),
    ...returns.map((each) => layout.replace(each, isOwn(each) ? ending : style.nextRound)),
    ...added,
    layout.edit(body.endIndex, statement.endIndex, ''),
  ];
}
