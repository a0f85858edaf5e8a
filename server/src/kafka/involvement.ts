import { mayUseKafka } from './clients/markers';
import type { CallSite } from '../index/callers';
import type { FunctionDecl } from '../ir/ir';
import type { ProgramIndex } from '../index/program-index';

/**
 * What part an application may have in its libraries' clients, as far as syntax tells. With `none` it only depends on
 * those libraries, whose own analysis says it all. With `calls` it matters only in what its own code runs or builds.
 */
export function involvementOf(
  index: ProgramIndex,
  callSites: readonly CallSite[],
  entries: readonly FunctionDecl[],
  isBuildFile?: (file: string) => boolean,
): 'none' | 'calls' | 'full' {
  if (suppliesLibrary(index, callSites, isBuildFile)) return 'full';
  return entries.some(({ at }) => index.application.owns(at.file)) ? 'calls' : 'none';
}

/** A library's loop may take settings or a handler from it, without its calling that loop. */
function suppliesLibrary(
  index: ProgramIndex,
  callSites: readonly CallSite[],
  isBuildFile?: (file: string) => boolean,
): boolean {
  const { files, settingsFiles, owns, checks } = index.application;
  const own = files.filter(owns);
  // A module without code is there to put others together, and a framework runs a listener wherever it finds one.
  if (checks || own.length === 0 || callSites.some(({ isListener }) => isListener)) return true;
  // A build file names Kafka as a dependency, which sets nothing.
  if (settingsFiles.some((file) => owns(file) && !isBuildFile?.(file) && index.modules.passes(file, mayUseKafka)))
    return true;

  // `class OrderHandler : IHandler` is run by a loop that holds an `IHandler`.
  const outlines = own.map((file) => index.modules.outline(file));
  const names = new Set(outlines.flatMap(({ types, bases }) => [...types, ...bases]));
  return callSites.some(({ fn, isMinor }) => {
    const owner = fn.owner && index.whole(fn.owner);
    const types = [...(owner?.fields ?? []), ...fn.params].flatMap(({ type }) => (type ? [type, ...type.args] : []));
    const isImplemented = types.some((type) => names.has(type.name) && index.resolve(type, fn.at.file));
    return names.has(owner?.name ?? '') || (!isMinor && isImplemented);
  });
}
