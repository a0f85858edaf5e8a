import { setTimeout as delay } from 'node:timers/promises';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { isRelevantFile } from '../workspace/file-kinds';
import { ReceivedSnapshot } from './snapshot';
import type { EditorState } from './threads/messages';
import type { Thread } from './threads/thread';
import { pathOfDocument } from './uris';

/** Long enough to join a burst of keystrokes, short enough to feel immediate. */
const pauseInMs = 60;

/** Most analyses end this soon after a change. Until then, a new answer is worth more than a quick one. */
const graceInMs = 150;

interface SessionHost {
  /** The file of the consumer whose crash marks are shown. */
  walkedFile(): string | undefined;
  analysed(snapshot: ReceivedSnapshot): void;
  failed(error: unknown): void;
}

/** Keeps one analysis of the open documents up to date. It runs on a thread, so the last one is always at hand. */
export class Session {
  private readonly openDocuments = new Map<string, TextDocument>();
  private latest: ReceivedSnapshot | undefined;
  private published: ReceivedSnapshot | undefined;
  private running: Promise<ReceivedSnapshot> | undefined;
  private timer: NodeJS.Timeout | undefined;
  private isOutdated = true;
  /** When each file changed, for those that `latest` has not caught up with. */
  private readonly changedAt = new Map<string, number>();
  private lastChangeAt = -Infinity;

  constructor(
    private readonly thread: Pick<Thread, 'run' | 'interrupt'>,
    private readonly host: SessionHost,
  ) {}

  get documents(): EditorState['documents'] {
    return new Map(
      [...this.openDocuments].map(([file, it]) => [file, { uri: it.uri, version: it.version, text: it.getText() }]),
    );
  }

  /** Undefined unless the document is open and of a kind that Oncewise reads. */
  fileOf(uri: string): string | undefined {
    return [...this.openDocuments].find(([, document]) => document.uri === uri)?.[0];
  }

  /** This and `close` say whether the document is one that Oncewise reads. */
  update(document: TextDocument): boolean {
    const file = pathOfDocument(document);
    if (!file || !isRelevantFile(file)) return false;
    if (this.openDocuments.has(file)) this.noteChange(file);
    // An analysis of the old text would only delay the next. A file's first is let finish, since hovers then have one.
    if (this.latest?.versionOf(file) !== undefined) this.thread.interrupt();
    this.openDocuments.set(file, document);
    this.invalidate();
    return true;
  }

  close(document: TextDocument): boolean {
    const file = pathOfDocument(document);
    if (!file || !this.openDocuments.delete(file)) return false;
    this.invalidate([file]);
    return true;
  }

  invalidate(changedOnDisk: Iterable<string> = []): void {
    for (const file of changedOnDisk) if (!this.openDocuments.has(file)) this.noteChange(file);
    this.isOutdated = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.current().catch((error: unknown) => this.host.failed(error)), pauseInMs);
  }

  /** Whether a file has changed since the analysis that `recent` gives. */
  hasChanged(file: string): boolean {
    return this.changedAt.has(file);
  }

  /** Whether an open document has an edit that is yet to be analysed. */
  get isBehindTyping(): boolean {
    return [...this.openDocuments.keys()].some((file) => this.hasChanged(file));
  }

  /** The analysis of the documents as they are now. */
  async current(): Promise<ReceivedSnapshot> {
    // It may have begun before the change that the caller knows of.
    await this.running?.catch(() => undefined);
    if (this.latest && !this.running && !this.isOutdated) return this.latest;
    return (this.running ??= this.analyseUntilCurrent().finally(() => (this.running = undefined)));
  }

  /** The last analysis, without waiting for the next. A file that has only just been opened has to wait for its first. */
  async recent(file: string): Promise<ReceivedSnapshot> {
    if (this.latest?.versionOf(file) === undefined) return this.current();
    const grace = this.lastChangeAt + graceInMs - performance.now();
    if (grace > 0) await Promise.race([this.current(), delay(grace)]);
    return this.latest;
  }

  private noteChange(file: string): void {
    this.changedAt.set(file, (this.lastChangeAt = performance.now()));
  }

  private async analyseUntilCurrent(): Promise<ReceivedSnapshot> {
    for (;;) {
      const snapshot = await this.analyse();
      // After an edit, its offsets would point at the wrong text.
      if (!snapshot || !this.fits(snapshot)) continue;
      if (snapshot !== this.published) this.host.analysed((this.published = snapshot));
      return snapshot;
    }
  }

  private async analyse(): Promise<ReceivedSnapshot | undefined> {
    const startedAt = performance.now();
    this.isOutdated = false;
    const data = await this.thread.run('analyse', this.host.walkedFile()).catch((error: unknown) => {
      this.isOutdated = true;
      throw error;
    });
    if (data === 'interrupted') return undefined;
    for (const [file, at] of this.changedAt) if (at <= startedAt) this.changedAt.delete(file);
    return (this.latest = data ? new ReceivedSnapshot(data) : this.latest);
  }

  private fits({ data: { documents } }: ReceivedSnapshot): boolean {
    const open = [...this.openDocuments.keys()];
    return !this.isBehindTyping && documents.size === open.length && open.every((file) => documents.has(file));
  }
}
