import type { Node } from 'web-tree-sitter';
import type { Application, Dialect, Outline } from '../engine/dialect';
import type { Intent } from '../report/intent';
import type { Module } from '../ir/ir';
import type { Edit, Span } from '../report/span';
import type { Sources } from '../workspace/sources';
import type { Layout } from './layout';

export interface Syntax {
  readonly file: string;
  readonly text: string;
  readonly root: Node;
  readonly layout: Layout;
}

export type Stretch = Pick<Span, 'start' | 'end'>;

/** How many of the applications that share a file it is analysed in. */
export const MAX_APPLICATIONS = 12;

/** What applications are laid out from. */
export interface ProjectSources extends Sources {
  /** Plain data from a source file, such as its imports. The layout outlives any edit that leaves this the same. */
  scan<Found>(this: void, file: string, find: (text: string, file: string) => Found): Found;
}

/** Text that the parser is given in place of as many characters. */
export interface Respelling {
  readonly start: number;
  readonly text: string;
}

/** All that Oncewise knows about one syntax. */
export interface FrontEnd {
  /** The `id` of each source kind that it reads. */
  readonly kinds: readonly string[];
  /** What the compiler never sees, such as the inactive branches of `#if`. */
  skipped?(text: string): readonly Stretch[];
  /** The same, less what is worth parsing after all. `root` is the tree without any of it. Undefined for no change. */
  skippedOnSecondLook?(text: string, root: Node): readonly Stretch[] | undefined;
  /**
   * A global pattern for syntax that the grammar lacks, and without which the code means the same to the analysis.
   * Where it is near a syntax error, the text is parsed again without it.
   */
  readonly newerSyntax?: RegExp;
  /** Other spellings for what the grammar misreads in this tree. The text is parsed again with them. */
  respellingsIn?(text: string, root: Node): readonly Respelling[];
  outline(text: string, file: string): Outline;
  lower(syntax: Syntax): Module;
  /** Undefined where the edit cannot be made right. */
  print(intent: Intent, syntax: Syntax): Edit[] | undefined;
}

/** A front end, with its applications and its libraries. */
export interface Language extends FrontEnd {
  readonly dialect: Dialect;
  /** Another syntax whose files are part of the same applications. Its kinds are among `kinds`. */
  readonly guest?: FrontEnd;
  /** Gives, for a source or settings file, the applications that it is part of. */
  projects(sources: ProjectSources): (file: string) => readonly Application[];
  /** Prints an edit to a settings file that is not JSON. */
  printSettings?(intent: Intent, text: string): Edit[] | undefined;
}
