import type { PublishDiagnosticsParams } from 'vscode-languageserver';
import type { CheckResult, DeliveryTree, InitializationOptions, ScanProgress, TopicMap } from '../protocol';

/** What passes between the language server and the thread that scans the workspace. */

export interface EditorState {
  readonly folders: readonly string[];
  /** Those in which every change is reported. */
  readonly watchedFolders: readonly string[];
  /** Of the open files. */
  readonly texts: ReadonlyMap<string, string>;
  readonly options: InitializationOptions;
}

export interface SurveyRequest extends EditorState {
  /** Paths that were created, changed or removed since the last request. */
  readonly changes: readonly string[];
  /** Git, or files that nothing watches, may have changed. */
  readonly isStale: boolean;
  /** Nothing is known to have changed but `changes`, so the scan may be skipped if none of those matters. */
  readonly isOptional: boolean;
}

export interface Survey extends CheckResult {
  readonly tree: DeliveryTree;
  readonly map: TopicMap;
  /** Only of files that have any. */
  readonly diagnostics: readonly PublishDiagnosticsParams[];
}

export type SurveyReply =
  | { readonly kind: 'progress'; readonly progress: ScanProgress }
  /** Without a survey, the last one still stands. */
  | { readonly kind: 'done'; readonly survey?: Survey };
