import { mayUseKafka } from '../clients/markers';
import type { Anchor } from '../program/callers';
import type { FunctionDecl } from '../program/ir';
import type { ProgramIndex } from '../program/program-index';

/**
 * Whether an application may have a part in its libraries' clients, as far as syntax tells. One that has none only
 * depends on those libraries, and is not worth evaluating: their own analysis says it all.
 */
export function isInvolved(index: ProgramIndex, anchors: readonly Anchor[], entries: readonly FunctionDecl[]): boolean {
  const { files, settingsFiles, owns, checks } = index.application;
  const own = files.filter(owns);
  // A module without code is there to put others together, and a framework runs a listener wherever it finds one.
  if (checks || own.length === 0 || anchors.some(({ isListener }) => isListener)) return true;
  if (entries.some(({ at }) => owns(at.file))) return true;
  if (settingsFiles.some((file) => owns(file) && index.modules.passes(file, mayUseKafka))) return true;

  // `class OrderHandler : IHandler` is run by a loop that holds an `IHandler`.
  const outlines = own.map((file) => index.modules.outline(file));
  const names = new Set(outlines.flatMap(({ types, bases }) => [...types, ...bases]));
  return anchors.some(({ fn, isMinor }) => {
    const owner = fn.owner && index.whole(fn.owner);
    const types = [...(owner?.fields ?? []), ...fn.params].flatMap(({ type }) => (type ? [type, ...type.args] : []));
    const isImplemented = types.some((type) => names.has(type.name) && index.resolve(type, fn.at.file));
    return names.has(owner?.name ?? '') || (!isMinor && isImplemented);
  });
}
