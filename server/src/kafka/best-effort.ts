import type { Modules } from '../engine/dialect';
import type { FlowEvent, CallContext } from '../flow/flow';
import type { FunctionDecl } from '../ir/ir';
import { contains, type Span } from '../report/span';
import { getOrInsert } from '../support/memo';

/** A statement or function under `// oncewise: best-effort` is no work: nothing in it, or called from it, has a record. */

export const BEST_EFFORT = 'oncewise: best-effort';

const isMark = (text: string): boolean => /^oncewise:\s*best-effort(?:\s|$)/.test(text);

/** Takes the records away from every event that a mark covers. `entered` are the functions that the events may be in. */
export function exemptBestEffort(
  events: readonly FlowEvent[],
  entered: Iterable<FunctionDecl>,
  modules: Modules,
): void {
  const files = [...new Set([...entered].map(({ at }) => at.file))];
  const marked = files
    .filter((file) => modules.has(file, 'best-effort'))
    .flatMap((file) => modules.directives(file).filter(({ text }) => isMark(text)))
    .flatMap(({ below }) => below ?? []);
  if (marked.length === 0) return;

  const isMarked = (at: Span | undefined) => at !== undefined && marked.some((mark) => contains(mark, at));
  const known = new Map<CallContext, boolean>();
  const leadsFromMark = (callContext: CallContext) =>
    getOrInsert(known, callContext, () => callContext.chain.some(({ at }) => isMarked(at)));
  events.filter(({ at, callContext }) => isMarked(at) || leadsFromMark(callContext)).forEach(exempt);
}

const none = { locations: [], facet: 'about' } as const;

/** From here the event has nothing to do with any record. */
export function exempt(event: FlowEvent): void {
  if (event.kind === 'hold' && event.isExplicit) Object.assign(event, { from: undefined });
  else if (event.kind === 'doubt' ? event.reason !== 'syntax' : 'taint' in event || event.kind === 'fail')
    Object.assign(event, { taint: none });
}
