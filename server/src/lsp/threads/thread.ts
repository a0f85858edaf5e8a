import { Worker } from 'node:worker_threads';
import { serverWorkerFile } from '../../workspace/installation';
import type { ScanProgress } from '../protocol';
import type { DiskNews, EditorState, Reply, Task, ThreadData } from './messages';
import type { Tasks } from './worker';

export interface ThreadHost {
  state(): EditorState;
  usesRepository(root: string): void;
  failed(error: unknown): void;
}

/** A thread that analyses, as the server sees it. It runs one task at a time, on the texts as they are at its start. */
export class Thread {
  onProgress: ((progress: ScanProgress) => void) | undefined;

  private worker: Worker | undefined;
  private readonly obsolete = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  private disk: DiskNews = { paths: new Set() };
  private queue: Promise<unknown> = Promise.resolve();
  private running: { resolve(result: unknown): void; reject(error: unknown): void } | undefined;

  constructor(private readonly host: ThreadHost) {}

  get isBusy(): boolean {
    return this.running !== undefined;
  }

  note({ paths, wasSaved, isStale }: Partial<DiskNews>): void {
    // One that has yet to start has read nothing.
    if (!this.worker) return;
    for (const path of paths ?? []) this.disk.paths.add(path);
    this.disk.wasSaved ||= wasSaved;
    this.disk.isStale ||= isStale;
  }

  run<Name extends keyof Tasks>(
    name: Name,
    argument: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const result = this.queue.then(
      () =>
        new Promise((resolve, reject) => {
          Atomics.store(this.obsolete, 0, 0);
          this.start().postMessage({ name, argument, editor: this.host.state(), disk: this.disk } satisfies Task);
          this.disk = { paths: new Set() };
          this.running = { resolve, reject };
        }),
    );
    this.queue = result.catch(() => undefined);
    return result as Promise<Awaited<ReturnType<Tasks[Name]>>>;
  }

  /** A task starts it too. This gives it a head start. */
  start(): Worker {
    if (this.worker) return this.worker;
    const workerData: ThreadData = { obsolete: this.obsolete };
    const worker = (this.worker = new Worker(serverWorkerFile, { workerData }));
    let cause: unknown = new Error('The analysis was stopped.');
    worker.on('message', (reply: Reply) => this.hear(reply));
    worker.on('error', (error) => (cause = error));
    worker.on('exit', () => {
      this.worker = undefined;
      this.finish()?.reject(cause);
    });
    worker.unref();
    return worker;
  }

  /** A running analysis of the open documents ends soon, and says so. Other tasks take no notice. */
  interrupt(): void {
    Atomics.store(this.obsolete, 0, 1);
  }

  /** The running task fails, and the next one starts from nothing. */
  stop(): void {
    void this.worker?.terminate();
  }

  private hear(reply: Reply): void {
    switch (reply.kind) {
      case 'progress':
        return this.onProgress?.(reply.progress);
      case 'repository':
        return this.host.usesRepository(reply.root);
      case 'log':
        return this.host.failed(reply.error);
      case 'done':
        return this.finish()?.resolve(reply.result);
    }
  }

  private finish() {
    const { running } = this;
    this.running = undefined;
    return running;
  }
}
