// Several test files ask about every case, from different processes. The first to ask analyses a case, and leaves the
// report in a folder that lasts for one run.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { inject } from 'vitest';
import type { CodeReport } from '../../server/src/analysis/code/code-report';
import type { Case } from './cases';
import { reportOn } from './judge-case';

/** The report on a case as it is written, with crash marks if it expects a verdict. */
export async function reportOnCase({ files, wanted }: Case): Promise<CodeReport> {
  const key = createHash('sha256')
    .update(JSON.stringify([files, wanted]))
    .digest('hex');
  const file = path.join(inject('runFolder'), key);
  if (existsSync(file)) return deserialize(readFileSync(file)) as CodeReport;
  const report = await reportOn(files, { walksThrough: () => wanted.verdict !== undefined });
  // No other process may see half of it.
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, serialize(report));
  renameSync(draft, file);
  return report;
}
