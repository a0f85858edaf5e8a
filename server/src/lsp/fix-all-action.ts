import type { Subject } from '../analysis/fixing/objections';
import { isSafe, type Finding, type Fix } from '../report/finding';
import type { Edit } from '../report/span';
import type { Snapshot } from './snapshot';

/** Tries fixes before they are offered. */
export interface Prover {
  /** Those of the fixes that pass. */
  proven(subject: Subject, fixes: readonly Fix[]): Promise<Fix[]>;
  /** The edits of every safe fix for the findings in a file. */
  fixAll(file: string): Promise<Edit[]>;
}

/** Every safe fix for the findings in one file, as one fix. */
export async function fixOfAll(file: string, snapshot: Snapshot, prover: Prover): Promise<Fix[]> {
  const isDue = ({ at, fixes }: Finding) => at.file === file && fixes.some(isSafe);
  if (!snapshot.analysis.findings.some(isDue)) return [];
  const edits = await prover.fixAll(file);
  return edits.length > 0 ? [{ title: 'Apply all safe Oncewise fixes', edits, kind: 'repair' }] : [];
}
