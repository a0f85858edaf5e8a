import type { TextDocument } from 'vscode-languageserver-textdocument';
import { merge, type Analysis } from '../analysis/results';
import { wholeFileError } from '../report/problem';
import { causeOf } from '../workspace/disk';
import { isRelevantFile } from '../workspace/file-kinds';
import { Lines } from '../workspace/lines';
import type { Workspace } from '../workspace/workspace';
import { Snapshot, type OpenDocument } from './snapshot';
import { pathOfDocument } from './uris';

/** Long enough to join a burst of keystrokes, short enough to feel immediate. */
const pauseInMs = 60;

interface SessionEvents {
  analysed(snapshot: Snapshot): void;
  failed(error: unknown): void;
}

/** Keeps one analysis of the open documents up to date, running one at a time. */
export class Session {
  private readonly openDocuments = new Map<string, OpenDocument>();
  private snapshot: Snapshot | undefined;
  private running: Promise<Snapshot> | undefined;
  private changes = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly analyseFiles: (files: readonly string[]) => Promise<Analysis>,
    private readonly events: SessionEvents,
  ) {}

  /** This and `close` say whether the document is one that Oncewise reads. */
  update(document: TextDocument): boolean {
    const file = pathOfDocument(document);
    if (!file || !isRelevantFile(file)) return false;
    this.openDocuments.set(file, { uri: document.uri, version: document.version });
    this.workspace.texts.open(file, document.getText());
    this.invalidate();
    return true;
  }

  close(document: TextDocument): boolean {
    const file = pathOfDocument(document);
    if (!file || !this.openDocuments.delete(file)) return false;
    this.workspace.close(file);
    this.invalidate();
    return true;
  }

  invalidate(): void {
    this.changes++;
    this.snapshot = undefined;
    this.after(pauseInMs, () => this.current());
  }

  /** The analysis of the documents as they are now. */
  async current(): Promise<Snapshot> {
    return this.snapshot ?? this.run();
  }

  private after(delayInMs: number, work: () => Promise<unknown>): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void work().catch((error: unknown) => this.events.failed(error)), delayInMs);
  }

  private run(): Promise<Snapshot> {
    return (this.running ??= this.analyseUntilCurrent().finally(() => (this.running = undefined)));
  }

  private async analyseUntilCurrent(): Promise<Snapshot> {
    let changesSeen: number;
    let analysis: Analysis;
    // An edit can arrive while a grammar loads, and offsets from before it would point at the wrong text.
    do {
      changesSeen = this.changes;
      analysis = await this.analyse([...this.openDocuments.keys()]);
    } while (changesSeen !== this.changes);
    const snapshot = new Snapshot(analysis, new Lines(this.workspace.texts), new Map(this.openDocuments));
    this.snapshot = snapshot;
    this.events.analysed(snapshot);
    return snapshot;
  }

  /** If the engine throws, each file is tried alone, so that one bad file leaves the others their answers. */
  private async analyse(files: readonly string[]): Promise<Analysis> {
    try {
      return await this.analyseFiles(files);
    } catch (error) {
      if (files.length > 1) {
        const parts: Analysis[] = [];
        for (const file of files) parts.push(await this.analyse([file]));
        return merge(parts);
      }
      this.events.failed(error);
      const message = `Not checked: Oncewise failed (${causeOf(error)}). Its log has the details.`;
      return merge([{ problems: files.map((file) => wholeFileError(file, message)) }]);
    }
  }
}
