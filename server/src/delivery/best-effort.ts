import type { Modules } from '../program/dialect';
import type { Act, Trail } from '../program/flow';
import type { FunctionDecl } from '../program/ir';
import { contains, type Span } from '../report/span';
import { kept } from '../support/memo';

/** A statement or function under `// oncewise: best-effort` is no work: nothing in it, or called from it, has a record. */

export const BEST_EFFORT = 'oncewise: best-effort';

const isMark = (text: string): boolean => /^oncewise:\s*best-effort(?:\s|$)/.test(text);

/** Takes the records away from every act that a mark covers. `entered` are the functions that the acts may be in. */
export function exemptBestEffort(acts: readonly Act[], entered: Iterable<FunctionDecl>, modules: Modules): void {
  const files = [...new Set([...entered].map(({ at }) => at.file))];
  const marked = files
    .filter((file) => modules.has(file, 'best-effort'))
    .flatMap((file) => modules.directives(file).filter(({ text }) => isMark(text)))
    .flatMap(({ below }) => below ?? []);
  if (marked.length === 0) return;

  const isMarked = (at: Span | undefined) => at !== undefined && marked.some((mark) => contains(mark, at));
  const known = new Map<Trail, boolean>();
  const leadsFromMark = (trail: Trail) => kept(known, trail, () => trail.chain.some(({ at }) => isMarked(at)));
  const none = { carriers: [], facet: 'about' } as const;
  for (const act of acts.filter(({ at, trail }) => isMarked(at) || leadsFromMark(trail))) {
    if (act.kind === 'hold' && act.isExplicit) Object.assign(act, { from: undefined });
    else if (act.kind === 'doubt' ? act.reason !== 'syntax' : 'taint' in act || act.kind === 'fail')
      Object.assign(act, { taint: none });
  }
}
