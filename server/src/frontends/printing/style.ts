import type { Node } from 'web-tree-sitter';
import type { Edit, Span } from '../../report/span';
import type { Layout } from '../layout';
import { enclosing, partsOf } from '../syntax';
import type { Retry } from './retries';

/** What the shared statement edits must know of a grammar. The lists are of node types. */
export interface Style {
  isStatement(node: Node): boolean;
  /** Nodes whose children are statements, the root included. */
  readonly lists: readonly string[];
  /** Nodes that only wrap statements of a list. */
  readonly wrappers?: readonly string[];
  /** Nodes that put an expression outside the statement around them. */
  readonly lambdas: readonly string[];
  readonly loops: readonly string[];
  readonly jumps: readonly string[];
  /** Statements that declare variables, and the nodes within them that have a `name` field. */
  readonly declarations: readonly string[];
  readonly declarators: readonly string[];
  /** Statements that only decide whether, or how safely, what is inside them runs. */
  readonly guards: readonly string[];
  readonly attempt?: { readonly statement: string; readonly clause: string; readonly cleanup: string };
  /** Nodes whose children are the comma-separated entries of an initializer. */
  readonly initializers: readonly string[];
  readonly braces: 'ownLine' | 'sameLine' | 'none';
  readonly lineComment: string;
  readonly nextRound: string;
  /** The statement by which a catch clause raises its failure again; undefined where it has no name for it. */
  rethrow(clause: Node): string | undefined;
  /** The test that a clause's failure is not that of parsing JSON. */
  isNotBadJson?(clause: Node): string | undefined;
  /** The lines of a loop that retries some statements. */
  retryLoop?(retry: Retry): readonly string[] | undefined;
  /** Lines that let out of a catch clause what is no failure of the record, such as a shutdown. */
  beforeGivingUp?(clause: Node): readonly string[];
  /** Declares, before a `try`, the variable that is first assigned in it. `test` holds once it has been. */
  hoist?(layout: Layout, variable: Node, attempt: Node, type?: string): { edits: Edit[]; test: string } | undefined;
}

/** Undefined where the edit cannot be made right. */
export type Printed = Edit[] | undefined;

export const jumpTypes = ['break_statement', 'continue_statement', 'return_statement'];

export const holds = (outer: Node, inner: Node): boolean =>
  outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;

export type Stretch = Pick<Span, 'start' | 'end'>;

export const extent = (node: Node): Stretch => ({ start: node.startIndex, end: node.endIndex });

/** The list in which a statement stands, unless it stands alone under an `if` or a loop. */
export function listOf(style: Style, statement: Node): Node | undefined {
  const list = enclosing(statement.parent, ({ type }) => !style.wrappers?.includes(type));
  return list && style.lists.includes(list.type) ? list : undefined;
}

/** The statement around a node, unless a lambda lies between. */
export function statementOf(style: Style, node: Node | undefined): Node | undefined {
  const found = enclosing(node, (each) => style.isStatement(each) || style.lambdas.includes(each.type));
  return found && style.isStatement(found) ? found : undefined;
}

/** The block of a loop, a `try` or a clause. */
export const bodyOf = (style: Style, node: Node | null | undefined): Node | undefined =>
  node?.childForFieldName('body') ?? partsOf(node).findLast((part) => style.lists.includes(part.type));

/** A line such as `#endregion`, whose node takes in the line break. */
export const isMarker = ({ type }: Node): boolean => type.startsWith('preproc_') && type !== 'preproc_if';

/** What stands in a block, without comments and markers. */
export const contentsOf = (block: Node | null | undefined): Node[] => partsOf(block).filter((each) => !isMarker(each));
