import type { Node } from 'web-tree-sitter';
import type { Intent } from '../../report/intent';
import type { Edit } from '../../report/span';
import type { Syntax } from '../language';
import { bodyOf, holds, statementOf } from '../printing/style';
import { enclosing, nodeAt, partOfType, partsOf } from '../syntax';
import { isJump } from './lower-statements';
import { isValueUsed, style } from './style';

/** The shared edits are written for languages whose blocks have no value. These are the cases in which they are wrong. */

const listAt = (root: Node, { start, end }: Edit): Node | undefined =>
  enclosing(
    root.descendantForIndex(start, end),
    (node) => style.lists.includes(node.type) && node.startIndex < start && end < node.endIndex,
  );

const wordsIn = (text: string): string[] => text.split(/[^\p{L}\w]+/u);

const declaredIn = (node: Node): string[] =>
  node.descendantsOfType('variable_declaration').map((each) => partOfType(each, 'identifier')?.text ?? '');

const jumpsIn = (node: Node): Node[] =>
  node.descendantsOfType(['identifier', 'labeled_expression', 'return_expression']).filter(isJump);

/** It changes what a block gives, or adds a line to one that is written on one line. */
function spoilsBlock({ root, layout }: Syntax, edit: Edit): boolean {
  const list = listAt(root, edit);
  if (!list || list.type === 'source_file') return false;
  const isOneLine = layout.lineEnd(list.startIndex) >= list.endIndex;
  const last = partsOf(list).at(-1);
  const isAtEnd = edit.end >= (last?.endIndex ?? 0) && !/^\s*throw \w+$/.test(edit.newText);
  return (isOneLine && edit.newText !== '') || (isAtEnd && isValueUsed(list));
}

/** The statement uses a variable, or an implicit receiver, of a block that it is moved out of. */
function leavesScope(statement: Node, { start }: Edit): boolean {
  const left = enclosing(statement, ({ parent }) => !parent || (parent.startIndex < start && start < parent.endIndex));
  if (!left || left.id === statement.id) return false;
  const isInLambda = enclosing(statement, ({ type }) => type === 'lambda_literal');
  const isUnqualified = !/^\w+[.?]/.test(statement.text) && isInLambda && holds(left, isInLambda);
  return (
    isUnqualified === true || [...declaredIn(left), 'it', 'this'].some((name) => wordsIn(statement.text).includes(name))
  );
}

/** A loop around statements would catch their jumps, and hide their variables from the code after them. */
function cannotBeWrapped({ root, text }: Syntax, edit: Edit): boolean {
  const list = listAt(root, edit);
  const wrapped = partsOf(list).filter(({ startIndex }) => edit.start <= startIndex && startIndex < edit.end);
  const later = wordsIn(text.slice(edit.end, list?.endIndex));
  return wrapped.some(
    (each) =>
      jumpsIn(each).some(({ type }) => type !== 'return_expression') ||
      each.text.includes('"""') ||
      (each.type === 'property_declaration' && declaredIn(each).some((name) => later.includes(name))),
  );
}

export function isUnfit(intent: Intent, edits: readonly Edit[], syntax: Syntax): boolean {
  const node = nodeAt(syntax.root, intent.at) ?? syntax.root;
  if (edits.some((edit) => spoilsBlock(syntax, edit))) return true;
  const statement = statementOf(style, node);
  switch (intent.to) {
    case 'move':
      return !statement || edits.some((edit) => edit.newText !== '' && leavesScope(statement, edit));
    case 'retry':
      return edits.some((edit) => cannotBeWrapped(syntax, edit));
    case 'giveUpWith':
      return intent.isRetrying || jumpsIn(bodyOf(style, node) ?? node).length > 0;
    // `continue` cannot leave a lambda.
    case 'endHandler':
      return (
        enclosing(node, ({ type }) => style.loops.includes(type) || type === 'lambda_literal')?.type ===
        'lambda_literal'
      );
    default:
      return false;
  }
}
