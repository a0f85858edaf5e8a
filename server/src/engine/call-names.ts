import type { Call } from './extension';
import type { TypeRef } from '../ir/ir';
import type { ProgramIndex } from '../index/program-index';
import { objectsOf, type Obj } from './values';

/** A name by which the user may know a call into outside code, as in `Acme.Resilience.Retry.RunAsync`. */
export interface CallName {
  readonly text: string;
  /** It starts with the module or namespace. Else the code leaves that out, as C# does after a `using`. */
  readonly isQualified: boolean;
}

const MAX_LINKS = 4;

const dotted = (...parts: readonly (string | undefined)[]) => parts.filter(Boolean).join('.');

/** Java imports `com.acme.Retry` whole, where JavaScript imports `Retry` from `acme`. */
const within = (module: string | undefined, path: string): string => {
  const [first = ''] = path.split('.');
  if (!module || `${path}.`.startsWith(`${module}.`)) return path;
  return module.endsWith(`.${first}`) ? module + path.slice(first.length) : dotted(module, path);
};

function nameOfType({ name, qualifier, from }: TypeRef, namespace?: string): CallName {
  const text = within(from, dotted(qualifier ?? (from ? undefined : namespace), name));
  return { text, isQualified: text !== name };
}

/** Best first: its static name, its type and those above it, then how the code came by it. */
function namesOf(object: Obj, index: ProgramIndex, links = 0): CallName[] {
  const { path, module, type, decl, parent, name } = object;
  const asStatic = path === undefined ? [] : [{ text: within(module, path), isQualified: module !== undefined }];
  const byType = type ? index.ancestors(type, decl).map((each) => nameOfType(each.type, each.decl?.namespace)) : [];
  if (path !== undefined) return [...asStatic, ...byType];
  const owners = parent && !parent.decl && links < MAX_LINKS ? namesOf(parent, index, links + 1) : [];
  const byOrigin = owners.map((owner) => ({ ...owner, text: dotted(owner.text, name) }));
  return [...byType, ...byOrigin, ...(name && owners.length === 0 ? [{ text: name, isQualified: false }] : [])];
}

/** Best first, and never none. */
export function namesOfCall({ receiver, receiverAt, name, isOfValue, at }: Call, index: ProgramIndex): CallName[] {
  const owners =
    receiver?.kind === 'type'
      ? [nameOfType(receiver.type, receiver.decl?.namespace)]
      : objectsOf(receiver).flatMap((object) => namesOf(object, index));
  if (isOfValue) return owners.length > 0 ? owners : [{ text: name, isQualified: false }];
  // A bare `RunAsync(…)` may come from a static import as well as from a base class.
  const module = receiverAt ? undefined : index.modules.module(at.file);
  const opened = module?.staticUses.map((type) => nameOfType(type)) ?? [];
  const names = [...opened, ...owners].map((owner) => ({ ...owner, text: dotted(owner.text, name) }));
  return names.length > 0 ? names : [{ text: name, isQualified: false }];
}
