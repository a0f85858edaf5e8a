import type { Thread } from '../threads/thread';
import type { Survey } from './survey';

/** The view may lag behind the typing, so a scan waits for a real pause. */
const pauseInMs = 600;

interface SurveyEvents {
  surveyed(survey: Survey): void;
  failed(error: unknown): void;
}

/** Keeps a survey of the whole workspace up to date, on a thread of its own that keeps what has not changed. */
export class Surveyor {
  /** Whether files that are not open show their findings too. */
  showsEveryFile = false;

  private last: Survey | undefined;
  private running: Promise<Survey | undefined> | undefined;
  private timer: NodeJS.Timeout | undefined;
  private isOutdated = true;
  private isCancelled = false;

  constructor(
    readonly thread: Thread,
    private readonly events: SurveyEvents,
  ) {}

  get diagnostics(): Survey['diagnostics'] {
    return (this.showsEveryFile ? this.last?.diagnostics : undefined) ?? [];
  }

  invalidate(): void {
    this.isOutdated = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.current().catch((error: unknown) => this.events.failed(error));
    }, pauseInMs).unref();
  }

  /** The survey of the workspace as it was when this was called, or later. Undefined if the scan is cancelled. */
  async current(): Promise<Survey | undefined> {
    if (this.running && !(await this.running)) return undefined;
    if (!this.running && !this.isOutdated) return this.last;
    return (this.running ??= this.scan().finally(() => (this.running = undefined)));
  }

  /** Stops the scan in mid-work. The next change starts a new one. */
  cancel(): void {
    clearTimeout(this.timer);
    if (!this.running) return;
    this.isCancelled = true;
    this.thread.stop();
  }

  private async scan(): Promise<Survey | undefined> {
    this.isOutdated = false;
    try {
      const survey = await this.thread.run('survey', undefined);
      this.last = survey ?? this.last;
      if (survey) this.events.surveyed(survey);
      return this.last;
    } catch (error) {
      this.isOutdated = true;
      if (this.isCancelled) return undefined;
      throw error;
    } finally {
      this.isCancelled = false;
    }
  }
}
