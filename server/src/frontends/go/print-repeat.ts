import type { Node } from 'web-tree-sitter';
import type { Layout } from '../layout';
import { extent, type Printed, type Style } from '../printing/style';
import { fieldOf, fieldText, partsOf } from '../syntax';
import { statementsIn } from './lower-statements';
import { checkAfter } from './print-errors';

/** Puts a call and the check of its error into a loop. An error ends that loop, as it ended the one call. */
export function repeatUntilDone(style: Style, layout: Layout, statement: Node, call: Node, context: string): Printed {
  const head = `for ${context}.Err() == nil {`;
  const indent = layout.indentAt(statement.startIndex);
  const inner = indent + layout.unit;
  if (statement.type === 'return_statement') {
    if (partsOf(statement)[0]?.text !== call.text) return undefined;
    const checked = [`\tif err := ${layout.shifted(extent(call), inner)}; err != nil {`, '\t\treturn err', '\t}'];
    return [layout.replace(statement, head + layout.block([...checked, '}', 'return nil'], indent))];
  }

  const check = statement.type === 'if_statement' ? statement : checkAfter(statement);
  const last = statementsIn(fieldOf(check, 'consequence')).at(-1);
  if (!check || !last || fieldOf(check, 'alternative') || !layout.startsLine(last.startIndex)) return undefined;
  // The loop would catch a `break`, and would hide a new variable from the code after it.
  const declared = statement.type === 'short_var_declaration' ? fieldText(statement, 'left') : undefined;
  const later = partsOf(statement.parent).filter(({ startIndex }) => startIndex >= check.endIndex);
  const isUsedLater = later.some((each) => each.descendantsOfType('identifier').some(({ text }) => text === declared));
  if (isUsedLater || check.descendantsOfType(['break_statement', 'continue_statement']).length > 0) return undefined;

  const exits = /^(?:panic|os\.Exit|.*\.(?:Fatal|Panic)\w*)$/.test(fieldText(partsOf(last)[0], 'function'));
  const leaving = style.jumps.includes(last.type) || exits ? '' : layout.block(['\tbreak'], inner);
  const body = layout.shifted({ start: statement.startIndex, end: layout.lineEnd(last.endIndex) }, inner) + leaving;
  const text = head + layout.newline + inner + body + layout.block(['\t}', '}'], indent);
  return [layout.edit(statement.startIndex, check.endIndex, text)];
}
