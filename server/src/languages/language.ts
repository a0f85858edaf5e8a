import type { Node } from 'web-tree-sitter';
import type { Application, Dialect, Outline } from '../program/dialect';
import type { Intent } from '../program/intent';
import type { Module } from '../program/ir';
import type { Edit } from '../report/span';
import type { Sources } from '../workspace/sources';
import type { Layout } from './layout';

export interface Syntax {
  readonly file: string;
  readonly text: string;
  readonly root: Node;
  readonly layout: Layout;
}

/** How many of the applications that share a file it is analysed in. */
export const MAX_APPLICATIONS = 12;

/** A front end: all that Oncewise knows about one language. */
export interface Language {
  /** The `id` of each source kind that it reads. */
  readonly kinds: readonly string[];
  readonly dialect: Dialect;
  outline(text: string): Outline;
  lower(syntax: Syntax): Module;
  /** Gives, for a source or settings file, the applications that it is part of. */
  projects(sources: Sources): (file: string) => readonly Application[];
  /** Prints an edit to a settings file that is not JSON. */
  printSettings?(intent: Intent, text: string): Edit[] | undefined;
  /** Undefined where the edit cannot be made right. */
  print(intent: Intent, syntax: Syntax): Edit[] | undefined;
}
