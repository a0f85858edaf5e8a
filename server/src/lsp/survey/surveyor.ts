import { Worker } from 'node:worker_threads';
import { surveyWorkerFile } from '../../workspace/installation';
import type { ScanProgress } from '../protocol';
import type { EditorState, Survey, SurveyReply, SurveyRequest } from './messages';

/** The view may lag behind the typing, so a scan waits for a real pause. */
const pauseInMs = 600;

interface SurveyHost {
  state(): EditorState;
  surveyed(survey: Survey): void;
  failed(error: unknown): void;
}

/** Keeps a survey of the whole workspace up to date, on a thread of its own that keeps what has not changed. */
export class Surveyor {
  /** Whether files that are not open show their findings too. */
  showsEveryFile = false;
  onProgress: ((progress: ScanProgress) => void) | undefined;

  private worker: Worker | undefined;
  private last: Survey | undefined;
  private running: Promise<Survey | undefined> | undefined;
  private timer: NodeJS.Timeout | undefined;
  private readonly changes = new Set<string>();
  private isStale = false;
  private isOutdated = true;

  constructor(private readonly host: SurveyHost) {}

  get diagnostics(): Survey['diagnostics'] {
    return (this.showsEveryFile ? this.last?.diagnostics : undefined) ?? [];
  }

  invalidate(): void {
    this.isOutdated = true;
    this.schedule();
  }

  noteChanges(paths: readonly string[]): void {
    for (const path of paths) this.changes.add(path);
    this.schedule();
  }

  /** Git, or files that nothing watches, may have changed. */
  noteStaleness(): void {
    this.isStale = true;
    this.invalidate();
  }

  /** The survey of the workspace as it was when this was called, or later. Undefined if the scan is cancelled. */
  async current(): Promise<Survey | undefined> {
    if (this.running && !(await this.running)) return undefined;
    if (!this.running && !this.isOutdated && this.changes.size === 0) return this.last;
    return (this.running ??= this.scan().finally(() => (this.running = undefined)));
  }

  /** Stops the scan in mid-work. The next change starts a new one. */
  cancel(): void {
    clearTimeout(this.timer);
    if (this.running) void this.worker?.terminate();
  }

  private schedule(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.current().catch((error: unknown) => this.host.failed(error));
    }, pauseInMs).unref();
  }

  private scan(): Promise<Survey | undefined> {
    const { isStale, isOutdated } = this;
    const request: SurveyRequest = {
      ...this.host.state(),
      changes: [...this.changes],
      isStale,
      isOptional: !isOutdated,
    };
    this.changes.clear();
    this.isStale = this.isOutdated = false;
    const worker = (this.worker ??= new Worker(surveyWorkerFile));
    return new Promise<Survey | undefined>((resolve, reject) => {
      const loseWorker = () => {
        this.worker = undefined;
        this.isOutdated = true;
      };
      worker.removeAllListeners('message').removeAllListeners('error').removeAllListeners('exit');
      worker.on('error', (error) => {
        loseWorker();
        reject(error);
      });
      worker.on('exit', () => {
        if (this.worker === worker) loseWorker();
        resolve(undefined);
      });
      worker.on('message', (reply: SurveyReply) => {
        if (reply.kind === 'progress') return this.onProgress?.(reply.progress);
        this.last = reply.survey ?? this.last;
        if (reply.survey) this.host.surveyed(reply.survey);
        resolve(this.last);
      });
      worker.unref();
      worker.postMessage(request);
    });
  }
}
