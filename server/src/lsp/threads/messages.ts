import type { InitializationOptions, ScanProgress } from '../protocol';
import type { OpenDocument } from '../snapshot';

/** What passes between the language server and its threads. */

export interface EditorState {
  readonly folders: readonly string[];
  /** Those in which every change is reported. */
  readonly watchedFolders: readonly string[];
  /** By file. */
  readonly documents: ReadonlyMap<string, OpenDocument & { readonly text: string }>;
  readonly options: InitializationOptions;
}

/** What has happened on disk since a thread was last given a task. */
export interface DiskNews {
  /** Paths that were created, changed or removed. */
  readonly paths: Set<string>;
  /** Nothing reports a change outside the watched folders, so a save is the moment to look there again. */
  wasSaved?: boolean;
  /** Git, or files that nothing watches, may have changed. */
  isStale?: boolean;
}

/** What a thread is started with. */
export interface ThreadData {
  /** Shared, since a busy thread hears no message. Its one element is 1 once the running task's texts have changed. */
  readonly obsolete: Int32Array;
}

export interface Task {
  readonly name: string;
  readonly argument: unknown;
  readonly editor: EditorState;
  readonly disk: DiskNews;
}

export type Reply =
  | { readonly kind: 'progress'; readonly progress: ScanProgress }
  /** The root of a git repository that the thread has begun to use. */
  | { readonly kind: 'repository'; readonly root: string }
  | { readonly kind: 'log'; readonly error: unknown }
  | { readonly kind: 'done'; readonly result: unknown };
