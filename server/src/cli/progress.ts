import { Worker } from 'node:worker_threads';

const QUIET_MS = 2000;
const TICK_MS = 200;
const CLEAR_LINE = '\r\x1b[K';

/** The analysis keeps the main thread busy, so another one writes the line. It reads the counts from shared memory. */
const ticker = `
  const { counts, startedAt } = require('node:worker_threads').workerData;
  setInterval(() => {
    const elapsed = Date.now() - startedAt;
    if (elapsed < ${QUIET_MS}) return;
    const [done, total] = counts;
    const stage = total > 0 ? 'Checking application ' + (done + 1) + ' of ' + total : 'Reading files';
    counts[2] = 1;
    require('node:fs').writeSync(2, ${JSON.stringify(CLEAR_LINE)} + stage + ' (' + Math.floor(elapsed / 1000) + ' s)');
  }, ${TICK_MS});
`;

/** On a terminal, shows how far a scan has come once it has taken two seconds. The line is gone when the scan ends. */
export async function withProgress<Result>(
  scan: (onProgress?: (done: number, total: number) => void) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return scan();
  // How many applications are done, how many there are, and whether the line has been written.
  const counts = new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));
  const worker = new Worker(ticker, { eval: true, workerData: { counts, startedAt: Date.now() } });
  try {
    return await scan((done, total) => counts.set([done, total]));
  } finally {
    await worker.terminate();
    if (counts[2]) process.stderr.write(CLEAR_LINE);
  }
}
