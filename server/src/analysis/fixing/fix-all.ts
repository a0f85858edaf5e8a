import type { EditedTexts } from '../../report/edits';
import { isSafe, type Finding, type Fix } from '../../report/finding';
import type { Analysis } from '../results';
import { filesConcerned, type Trial } from './trial';

/** Applies fixes in memory, again until nothing changes. */

export interface AppliedFix {
  readonly rule: string;
  readonly title: string;
  readonly files: readonly string[];
}

export interface BulkResult {
  readonly edited: EditedTexts;
  readonly applied: readonly AppliedFix[];
  /** Of the edited texts. */
  readonly analysis: Analysis;
}

export interface BulkOptions {
  readonly takesUnsafe?: boolean;
  /** Which findings to fix; by default all. */
  includes?(this: void, finding: Finding): boolean;
}

/** Far more than a file needs. It only stops two fixes that would undo each other for ever. */
const MAX_ROUNDS = 100;

export const isForBulk = (fix: Fix, takesUnsafe = false): boolean =>
  isSafe(fix) || (takesUnsafe && fix.kind === undefined);

export async function fixAll(paths: readonly string[], trial: Trial, options: BulkOptions = {}): Promise<BulkResult> {
  const applied: AppliedFix[] = [];
  let edited: EditedTexts = new Map();
  for (let round = 0; ; round++) {
    const analysis = await trial.analyse(paths, edited);
    const touched = new Set<string>();
    for (const finding of round < MAX_ROUNDS ? analysis.findings : []) {
      const fixes = finding.fixes.filter((fix) => isForBulk(fix, options.takesUnsafe));
      // Its offsets are those from before this round's edits, so it waits for the next round.
      const isStale = filesConcerned(finding, fixes).some((file) => touched.has(file));
      if (isStale || options.includes?.(finding) === false) continue;
      for await (const { fix, texts, objection } of trial.of(finding, fixes, edited)) {
        if (objection !== undefined) continue;
        edited = new Map([...edited, ...texts]);
        for (const file of filesConcerned(finding, [fix])) touched.add(file);
        applied.push({ rule: finding.rule, title: fix.title, files: [...texts.keys()] });
        break;
      }
    }
    if (touched.size === 0) return { edited, applied, analysis };
  }
}
