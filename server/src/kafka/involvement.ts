import { mayUseKafka } from './clients/markers';
import type { CallSite, Entries } from '../index/callers';
import type { FunctionDecl } from '../ir/ir';
import type { ProgramIndex } from '../index/program-index';

/** The part that an application may have in its libraries' clients, as far as syntax tells. */

export interface Libraries {
  /** Whether another application evaluates all the Kafka code of a library's file, in the same run. */
  isJudgedElsewhere(this: void, file: string): boolean;
  isBuildFile(this: void, file: string): boolean;
}

/**
 * The entry points that are worth evaluating under this application: those that no other evaluates, and those that lead
 * to a call site which it supplies. The rest would only run as they do elsewhere.
 */
export function involvedEntriesOf(
  index: ProgramIndex,
  callSites: readonly CallSite[],
  entries: Entries,
  libraries: Libraries,
): Set<FunctionDecl> {
  const own = entries.functions.filter(({ at }) => !libraries.isJudgedElsewhere(at.file));
  if (own.length === entries.functions.length) return new Set(own);
  return new Set([...own, ...entries.leadingTo(suppliedAmong(callSites, index, libraries))]);
}

/** A library's loop may take settings or a handler from it, without its calling that loop. */
function suppliedAmong(
  callSites: readonly CallSite[],
  index: ProgramIndex,
  { isJudgedElsewhere, isBuildFile }: Libraries,
): readonly CallSite[] {
  const { files, settingsFiles, owns, checks } = index.application;
  const own = files.filter((file) => !isJudgedElsewhere(file));
  // A module without code is there to put others together.
  if (checks || own.length === 0) return callSites;
  // A build file names Kafka as a dependency, which sets nothing.
  if (settingsFiles.some((file) => owns(file) && !isBuildFile(file) && index.modules.passes(file, mayUseKafka)))
    return callSites;

  // `class OrderHandler : IHandler` is run by a loop that holds an `IHandler`.
  const outlines = own.map((file) => index.modules.outline(file));
  const names = new Set(outlines.flatMap(({ types, bases }) => [...types, ...bases]));
  return callSites.filter(({ fn, isMinor, isListener }) => {
    const owner = fn.owner && index.whole(fn.owner);
    // A framework runs an annotated listener wherever it finds one. `AddHandler<OrderHandler>()` has to name any other.
    const isNamedIn = (file: string) =>
      [owner?.name, owner?.namespace].some((name) => index.modules.has(file, name ?? ''));
    if (isListener && (fn.annotations?.length ?? owner?.annotations?.length ?? own.some(isNamedIn))) return true;
    const types = [...(owner?.fields ?? []), ...fn.params].flatMap(({ type }) => (type ? [type, ...type.args] : []));
    const isImplemented = types.some((type) => names.has(type.name) && index.resolve(type, fn.at.file));
    return names.has(owner?.name ?? '') || (!isMinor && isImplemented);
  });
}
