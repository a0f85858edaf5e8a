// What the VS Code client and the server agree on beyond the Language Server Protocol.
import type { Location, WorkspaceEdit } from 'vscode-languageserver';
import type { ConfigChange } from '../config/config-text';
import type { Outcome } from '../report/crash-mark';
import type { MapGraph } from '../topics/picture/graph';

/** Takes a lesson page's file name, a heading's anchor and the language of the examples, all optional. */
export const openLessonCommand = 'oncewise.openLesson';

/** Takes a schema's URI, and offers its `SchemaMenu`. */
export const schemaActionsCommand = 'oncewise.schemaActions';

/** Takes `{ uri }`, and gives a `SchemaMenu`, or null if that is not an open schema. */
export const schemaMenuRequest = 'oncewise/schemaMenu';

export const trustGrantedNotification = 'oncewise/trustGranted';

/** Takes a document's URI and a position in a consumer, and sends `walkThroughRequest`. */
export const walkThroughCommand = 'oncewise.walkThrough';

/** Takes `{ uri, position }`. Turns that consumer's crash marks on, or off again, and says whether there is one. */
export const walkThroughRequest = 'oncewise/walkThrough';

/** Carries all the `ShownMark`s, after each analysis while a walk-through is on, and none when it ends. */
export const crashMarksNotification = 'oncewise/crashMarks';

/** Takes a `GuardedFix`. */
export const applyFixCommand = 'oncewise.applyFix';

/** Takes the URI of a `.oncewise.json`, which may not exist yet, and a `ConfigChange`. */
export const changeConfigCommand = 'oncewise.changeConfig';

/** Carries a `DeliveryTree`, after each scan. */
export const deliveryTreeNotification = 'oncewise/deliveryTree';

/** Gives a `TopicMap`. It can be cancelled. */
export const topicMapRequest = 'oncewise/topicMap';

/** Shows the findings of every file from now on, and gives a `CheckResult`. It can be cancelled. */
export const checkWorkspaceRequest = 'oncewise/checkWorkspace';

/** Carries a `ScanProgress` during `checkWorkspaceRequest`. */
export const scanProgressNotification = 'oncewise/scanProgress';

export interface ShownMark {
  readonly uri: string;
  /** Absent for a file that is not open. */
  readonly version?: number;
  readonly line: number;
  readonly outcome: Outcome;
  readonly text: string;
}

export interface GuardedFix {
  readonly edit: WorkspaceEdit;
  /** By URI, the `fingerprintOf` each text that the fix was made for. */
  readonly fingerprints: Readonly<Record<string, string>>;
}

export type NodeIcon =
  | 'topic'
  | 'losingTopic'
  | 'compaction'
  | 'producer'
  | 'schema'
  | 'keeps'
  | 'drops'
  | 'loses'
  | 'unknown'
  | 'seen'
  | 'unseen';

/** All its texts are plain. */
export interface DeliveryNode {
  readonly label: string;
  readonly description: string;
  readonly tooltip: string;
  readonly icon: NodeIcon;
  readonly location?: Location;
  readonly children?: readonly DeliveryNode[];
}

export interface TopicMap {
  readonly graph: MapGraph;
  /** By the id of an item. */
  readonly locations: Readonly<Record<string, Location | undefined>>;
}

/** For the status bar. A loop that is configured in several ways counts once, by its worst verdict. */
export interface Counts {
  readonly consumers: number;
  readonly canLose: number;
  readonly unknown: number;
  /** Files, and consumers of frameworks that are not modelled. */
  readonly notRead: number;
}

export interface DeliveryTree {
  readonly roots: readonly DeliveryNode[];
  readonly counts: Counts;
}

export interface ScanProgress {
  readonly done: number;
  readonly total: number;
}

export interface CheckResult {
  /** One sentence, with no name from the user's code. */
  readonly summary: string;
  readonly hasFindings: boolean;
}

export interface SchemaChoice {
  readonly label: string;
  readonly description: string;
  readonly isCurrent: boolean;
  readonly change: ConfigChange;
}

export interface SchemaMenu {
  readonly baseline: { readonly label: string; readonly text: string } | undefined;
  /** It may not exist yet. */
  readonly configUri: string;
  readonly modes: readonly SchemaChoice[];
  readonly rollouts: readonly SchemaChoice[];
}

export interface InitializationOptions {
  /** Git is not run until `trustGrantedNotification` arrives. */
  readonly isUntrusted?: boolean;
  /** The client implements `walkThroughCommand`. Without it, a verdict's lens opens the lesson. */
  readonly walksThrough?: boolean;
  /** The client implements `applyFixCommand`, since it does not check the versions in a code action's edit. */
  readonly guardsFixes?: boolean;
  /** The client implements `changeConfigCommand`. Without it, a change of the configuration is an edit. */
  readonly changesConfig?: boolean;
  /** The client implements `schemaActionsCommand`. */
  readonly offersSchemaActions?: boolean;
  /** The client implements `openLessonCommand`. Without it, links point at the lesson's files. */
  readonly opensLesson?: boolean;
  /** The client opens the lesson for `LESSON_URI/LANGUAGE/PAGE#ANCHOR`. VS Code runs no command from a diagnostic's link. */
  readonly lessonUri?: string;
  /** The client's hover already shows a diagnostic's message, so ours need not repeat it. */
  readonly hoverShowsDiagnostics?: boolean;
}
