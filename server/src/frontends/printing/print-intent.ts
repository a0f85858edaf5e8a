import type { Node } from 'web-tree-sitter';
import type { Intent } from '../../report/intent';
import type { Syntax } from '../language';
import { Layout } from '../layout';
import { enclosing, fieldOf, nodeAt, partsOf } from '../syntax';
import { declareBeside } from './declarations';
import { endRound, onEveryExit, onSuccessOnly, rethrow } from './handlers';
import { giveUpWith, guarded, insertInto, retry } from './retries';
import { appendEntry, follow, lastOf, move, removeEntry, startOfRemarks } from './statements';
import { bodyOf, extent, listOf, statementOf, type Printed, type Style } from './style';

/** The edits that no two languages make alike. */
export interface OwnEdits {
  wait(layout: Layout, call: Node, how: Intent & { to: 'wait' }): Printed;
  makeWaitable?(layout: Layout, fn: Node, root: Node): Printed;
  runInPlace?(layout: Layout, node: Node, root: Node): Printed;
  addImport?(layout: Layout, root: Node, wanted: Intent & { to: 'import' }): Printed;
  addEntry(layout: Layout, creation: Node, entry: Intent & { to: 'addEntry' }): Printed;
}

/** A language's printer. */
export const printerFor =
  (style: Style, own: OwnEdits) =>
  (intent: Intent, { root, layout }: Syntax): Printed => {
    const { at } = intent;
    const node = nodeAt(root, at) ?? root;
    const statement = statementOf(style, node);
    const listed = statement && listOf(style, statement) && statement;
    const after = (anchor: Node | undefined, lines: readonly string[]) =>
      anchor && follow(style, layout, anchor, (indent) => layout.block(lines, indent));

    switch (intent.to) {
      case 'replace':
        return [layout.edit(at.start, at.end, intent.text)];
      case 'wait':
        return own.wait(layout, node, intent);
      case 'makeWaitable':
        return own.makeWaitable?.(layout, node, root);
      case 'runInPlace':
        return own.runInPlace?.(layout, node, root);
      case 'addParameter': {
        const list = fieldOf(
          enclosing(node, (each) => fieldOf(each, 'parameters') !== undefined),
          'parameters',
        );
        return list && appendEntry(style, layout, list, intent.text);
      }
      case 'addArgument': {
        const last = partsOf(fieldOf(node, 'arguments')).at(-1);
        if (!last) return undefined;
        const argument = layout.blockAt(last.startIndex, intent.lines);
        return [
          layout.insert(
            last.endIndex,
            `,${layout.startsLine(last.startIndex) ? argument : ` ${argument.trimStart()}`}`,
          ),
        ];
      }
      case 'addEntry':
        return own.addEntry(layout, node, intent);
      case 'import':
        return own.addImport?.(layout, root, intent);
      case 'move':
        return move(style, layout, node, nodeAt(root, intent.after) ?? root);
      case 'insertBefore':
        return listed && [layout.insertBefore(startOfRemarks(layout, listed), intent.lines)];
      case 'insertAfter':
        return after(statement, intent.lines);
      case 'insertAfterAll': {
        const others = intent.others.flatMap((other) => nodeAt(root, other) ?? []);
        return after(lastOf(style, node, others, nodeAt(root, intent.within) ?? root), intent.lines);
      }
      case 'replaceStatement':
        return statement && [layout.replace(statement, layout.blockAt(statement.startIndex, intent.lines).trimStart())];
      case 'remove':
        return removeEntry(style, layout, node) ?? (listed && [layout.remove(extent(listed))]);
      case 'comment': {
        const line = layout.startOfJoinedLines(at.start);
        return [layout.insertBefore(line + layout.indentAt(line).length, [`${style.lineComment} ${intent.text}`])];
      }
      case 'rethrow': {
        const line = node.type === style.attempt?.clause ? style.rethrow(node) : undefined;
        if (line === undefined) return undefined;
        if (!intent.sparesBadJson) return rethrow(style, layout, node, line);
        const [test, body] = [style.isNotBadJson?.(node), bodyOf(style, node)];
        return test && body ? insertInto(style, layout, body, guarded(style, test, [line]), () => false) : undefined;
      }
      case 'endHandler':
        return node.type === style.attempt?.clause
          ? endRound(style, layout, node, intent.lines, intent.needs && nodeAt(root, intent.needs))
          : undefined;
      case 'retry':
        return retry(style, layout, node, nodeAt(root, intent.last) ?? root, intent);
      case 'giveUpWith':
        return node.type === style.attempt?.clause
          ? giveUpWith(style, layout, node, nodeAt(root, intent.needs) ?? root, intent)
          : undefined;
      case 'declareBeside':
        return declareBeside(style, layout, node, nodeAt(root, intent.usedAt) ?? root, intent);
      case 'addMember':
        return [
          layout.insert(layout.lineEnd(node.endIndex), layout.newline + layout.blockAt(node.startIndex, intent.lines)),
        ];
      case 'repeatUntilDone':
        return undefined;
      case 'onSuccessOnly':
        return statement && onSuccessOnly(style, layout, statement);
      case 'finally':
        return statement && onEveryExit(style, layout, statement, intent.lines);
    }
  };
