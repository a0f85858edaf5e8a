import type { Node } from 'web-tree-sitter';
import type { Intent } from '../../program/intent';
import type { Edit } from '../../report/span';
import type { Syntax } from '../language';
import { Layout } from '../layout';
import { printerFor } from '../printing/print-intent';
import { follow, lastOf } from '../printing/statements';
import { extent, holds, jumpTypes, statementOf, type Printed, type Style } from '../printing/style';
import { enclosing, fieldOf, fieldText, nodeAt, partsOf } from '../syntax';
import { addEntry, realigned } from './print-entries';
import { canReadOn, checkAfter, endBranch, localized, replaceWithCheck, returnError } from './print-errors';

const style: Style = {
  isStatement: (node) => node.parent?.type === 'statement_list',
  lists: ['statement_list'],
  lambdas: ['func_literal'],
  loops: ['for_statement'],
  jumps: jumpTypes,
  declarations: ['short_var_declaration', 'var_declaration'],
  declarators: ['var_spec'],
  guards: ['if_statement'],
  initializers: ['literal_value'],
  braces: 'sameLine',
  lineComment: '//',
  nextRound: 'continue',
  rethrow: () => undefined,
};

/** A goroutine becomes a plain call, whose error is passed on. */
function wait(layout: Layout, node: Node, results = 0): Printed {
  const [call] = node.type === 'go_statement' ? partsOf(node) : [];
  if (call && results > 0) return replaceWithCheck(layout, node, call, results);
  return call && [layout.edit(node.startIndex, call.startIndex, '')];
}

const shared = printerFor(style, { wait: (layout, node) => wait(layout, node), addEntry });

/** A statement, with the check of its error that follows it. */
const stretchOf = (statement: Node) => ({
  start: statement.startIndex,
  end: (checkAfter(statement) ?? statement).endIndex,
});

function insertAfter(layout: Layout, statement: Node | undefined, lines: readonly string[]): Printed {
  const last = statement && (checkAfter(statement) ?? statement);
  return last && follow(style, layout, last, (indent) => layout.block(localized(lines, last), indent));
}

function move(layout: Layout, node: Node, target: Node): Printed {
  const moved = statementOf(style, node);
  const isBeside = (each: Node) =>
    style.isStatement(each) && moved !== undefined && each.parent !== null && holds(each.parent, moved);
  const sibling = enclosing(target, isBeside);
  if (!moved || !sibling || sibling.id === moved.id || moved.type === 'defer_statement') return undefined;
  // Its variables may be ones that the work uses, or that the work would now declare first.
  const isAlone =
    moved.type !== 'short_var_declaration' ||
    !sibling.text.includes(`${fieldOf(moved, 'left')?.text.split(', ').at(-1)} =`);
  const { start, end } = stretchOf(moved);
  const stretch = { start, end: layout.endOfRemark(end, style.lineComment) };
  const check = checkAfter(moved);
  const text = (indent: string) =>
    check && moved.type === 'short_var_declaration'
      ? `if ${moved.text}; ${layout.shifted(extent(check), indent).slice('if '.length)}`
      : layout.shifted(stretch, indent);
  const anchor = checkAfter(sibling) ?? sibling;
  const added = follow(style, layout, anchor, (indent) => layout.newline + indent + text(indent));
  const isScoped = moved.type !== 'short_var_declaration' || check !== undefined;
  return added && isAlone && isScoped ? [removal(layout, stretch), ...added] : undefined;
}

/** Removes whole lines, and a blank one that would be left over. */
function removal(layout: Layout, stretch: { start: number; end: number }): Edit {
  const edit = layout.remove(stretch);
  const [before, after] = [layout.text.slice(0, edit.start), layout.text.slice(edit.end)];
  const isGapAbove = before.endsWith(layout.newline.repeat(2)) || before.endsWith(`{${layout.newline}`);
  return isGapAbove && after.startsWith(layout.newline) ? { ...edit, end: edit.end + layout.newline.length } : edit;
}

const deferred = (lines: readonly string[]) => lines.map((line) => `defer ${line}`);

function insertBefore(layout: Layout, statement: Node | undefined, lines: readonly string[]): Printed {
  // Deferred calls run last to first.
  if (statement?.type === 'defer_statement') return insertAfter(layout, statement, deferred(lines));
  return statement && [layout.insertBefore(statement.startIndex, localized(lines, statement))];
}

/** A map that is not one of strings takes a boolean or a number as it is. */
function typed(value: string, place: Node): string {
  const literal = enclosing(place, ({ type }) => type === 'composite_literal');
  const isOfStrings = fieldText(literal, 'type').endsWith(']string');
  return !isOfStrings && /^"(?:true|false|\d+)"$/.test(value) ? value.slice(1, -1) : value;
}

export function printGo(intent: Intent, syntax: Syntax): Printed {
  const { root, layout } = syntax;
  const node = nodeAt(root, intent.at) ?? root;
  const statement = statementOf(style, node.type === 'statement_list' ? partsOf(node)[0] : node);
  switch (intent.to) {
    case 'wait':
      return wait(layout, node, intent.fallibleResults);
    case 'rethrow':
      return returnError(style, layout, node);
    case 'endHandler':
      return intent.lines.length > 0 && canReadOn(node, intent.needs && nodeAt(root, intent.needs))
        ? endBranch(layout, node, [...localized(intent.lines, node), style.nextRound])
        : undefined;
    case 'replace':
      return [
        layout.edit(intent.at.start, intent.at.end, localized([typed(intent.text, node)], node).join(layout.newline)),
      ];
    case 'addEntry':
      return addEntry(layout, node, { ...intent, value: typed(intent.value, node) });
    case 'insertBefore':
      return insertBefore(layout, statement, intent.lines);
    case 'insertAfter':
      return insertAfter(layout, statement, intent.lines);
    case 'insertAfterAll': {
      const others = intent.others.flatMap((other) => nodeAt(root, other) ?? []);
      return insertAfter(layout, lastOf(style, node, others, nodeAt(root, intent.within) ?? root), intent.lines);
    }
    case 'finally':
      return statement && [layout.insertBefore(statement.startIndex, deferred(localized(intent.lines, statement)))];
    case 'move':
      return move(layout, node, nodeAt(root, intent.after) ?? root);
    case 'replaceStatement': {
      const lines = statement && layout.blockAt(statement.startIndex, localized(intent.lines, statement));
      const stretch = statement && stretchOf(statement);
      return stretch && lines ? [layout.edit(stretch.start, stretch.end, lines.trimStart())] : undefined;
    }
    case 'remove': {
      const isEntry = ({ parent }: Node) => parent?.type === 'literal_value' || parent?.type === 'argument_list';
      const entry = enclosing(node, (each) => each.startIndex === node.startIndex && isEntry(each));
      return entry
        ? realigned(layout, entry.parent ?? entry, entry)
        : statement && [removal(layout, stretchOf(statement))];
    }
    default:
      return shared(intent, syntax);
  }
}
