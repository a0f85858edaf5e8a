import type { Node } from 'web-tree-sitter';
import type { Intent } from '../../report/intent';
import type { Syntax } from '../language';
import { Layout } from '../layout';
import { printerFor } from '../printing/print-intent';
import { follow, lastOf, startOfRemarks, withRemarks } from '../printing/statements';
import { extent, holds, jumpTypes, statementOf, type Printed, type Style } from '../printing/style';
import { enclosing, fieldOf, fieldText, nodeAt, partsOf } from '../syntax';
import { fallibleResults } from '../../models/go/errors';
import { addEntry, realigned } from './print-entries';
import { canReadOn, checkAfter, endBranch, errorIn, localized, returnError } from './print-errors';
import { importsFor } from './print-imports';
import { repeatUntilDone } from './print-repeat';
import { asLoopThatReturns, giveUpWith, retry } from './print-retries';
import { waitFor } from './print-waits';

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

const shared = printerFor(style, { wait: (layout, node) => waitFor(layout, node), addEntry });

/** A statement, with the check of its error that follows it. */
const stretchOf = (statement: Node) => ({
  start: statement.startIndex,
  end: (checkAfter(statement) ?? statement).endIndex,
});

function insertAfter(layout: Layout, statement: Node | undefined, lines: readonly string[]): Printed {
  const last = statement && (checkAfter(statement) ?? statement);
  const own = last && localized(lines, last);
  return own && follow(style, layout, last, (indent) => layout.block(own, indent));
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
  const stretch = withRemarks(style, layout, moved, stretchOf(moved).end);
  const check = checkAfter(moved);
  const text = (indent: string) =>
    check && moved.type === 'short_var_declaration'
      ? `${layout.shifted({ ...stretch, end: moved.startIndex }, indent)}if ${moved.text}; ${layout.shifted(extent(check), indent).slice('if '.length)}`
      : layout.shifted(stretch, indent);
  const anchor = checkAfter(sibling) ?? sibling;
  const added = follow(style, layout, anchor, (indent) => layout.newline + indent + text(indent));
  const isScoped = moved.type !== 'short_var_declaration' || check !== undefined;
  return added && isAlone && isScoped ? [layout.remove(stretch), ...added] : undefined;
}

const deferred = (lines: readonly string[]) => lines.map((line) => `defer ${line}`);

function insertBefore(layout: Layout, statement: Node | undefined, lines: readonly string[]): Printed {
  // Deferred calls run last to first.
  if (statement?.type === 'defer_statement') return insertAfter(layout, statement, deferred(lines));
  const own = statement && localized(lines, statement);
  return own && [layout.insertBefore(startOfRemarks(layout, statement), own)];
}

/** A map that is not one of strings takes a boolean or a number as it is. */
function typed(value: string, place: Node): string {
  const literal = enclosing(place, ({ type }) => type === 'composite_literal');
  const isOfStrings = fieldText(literal, 'type').endsWith(']string');
  return !isOfStrings && /^"(?:true|false|\d+)"$/.test(value) ? value.slice(1, -1) : value;
}

function printIntent(intent: Intent, syntax: Syntax): Printed {
  const { root, layout } = syntax;
  const node = nodeAt(root, intent.at) ?? root;
  const statement = statementOf(style, node.type === 'statement_list' ? partsOf(node)[0] : node);
  switch (intent.to) {
    case 'wait':
      return waitFor(layout, node, intent.fallibleResults);
    case 'rethrow': {
      if (intent.sparesBadJson) return undefined;
      const error = node.type === 'block' ? errorIn(fieldOf(node.parent, 'condition')) : undefined;
      const edits = returnError(style, layout, node, fallibleResults.get(intent.at));
      return edits ?? (error === undefined ? undefined : asLoopThatReturns(style, layout, node, error));
    }
    case 'retry':
      return retry(style, layout, node, intent, fallibleResults.get(intent.at));
    case 'repeatUntilDone':
      return statement && repeatUntilDone(style, layout, statement, node, intent.context);
    case 'giveUpWith':
      return giveUpWith(style, layout, node, intent);
    case 'endHandler': {
      const lines = canReadOn(node, intent.needs && nodeAt(root, intent.needs)) && localized(intent.lines, node);
      return lines && intent.lines.length > 0 ? endBranch(layout, node, [...lines, style.nextRound]) : undefined;
    }
    case 'replace': {
      const lines = localized([intent.isVerbatim ? intent.text : typed(intent.text, node)], node);
      return lines && [layout.edit(intent.at.start, intent.at.end, lines.join(layout.newline))];
    }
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
      return insertBefore(layout, statement, deferred(intent.lines));
    case 'move':
      return move(layout, node, nodeAt(root, intent.after) ?? root);
    case 'replaceStatement': {
      const lines = statement && localized(intent.lines, statement);
      if (!lines) return undefined;
      const { start, end } = stretchOf(statement);
      return [layout.edit(start, end, layout.blockAt(start, lines).trimStart())];
    }
    case 'remove': {
      const isEntry = ({ parent }: Node) => parent?.type === 'literal_value' || parent?.type === 'argument_list';
      const entry = enclosing(node, (each) => each.startIndex === node.startIndex && isEntry(each));
      return entry
        ? realigned(layout, entry.parent ?? entry, entry)
        : statement && [layout.remove(stretchOf(statement))];
    }
    default:
      return shared(intent, syntax);
  }
}

export function printGo(intent: Intent, syntax: Syntax): Printed {
  const edits = printIntent(intent, syntax);
  return edits && [...importsFor(edits, syntax), ...edits];
}
