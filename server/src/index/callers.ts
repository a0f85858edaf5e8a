import type { FunctionDecl, Import } from '../ir/ir';
import { functionsOf, summaryOf } from '../ir/walk';
import { sharedPrefix, type ProgramIndex } from './program-index';

/** Finds where evaluation must start so that it reaches a function with its real arguments. */

/** How many files are searched for the callers of one function, and how many callers are kept. */
const MAX_FILES = 16;
const MAX_CALLERS = 16;
/** Callers further up than this count only in the files that `isNear` accepts. */
const FREE_LEVELS = 2;

export interface CallSite {
  readonly fn: FunctionDecl;
  /** How many levels of callers to look for. */
  readonly depth: number;
  /** It builds a client, commits or sends, and reads no records. */
  readonly isMinor?: boolean;
  /** A framework calls it. */
  readonly isListener?: boolean;
  /** It sets a framework up, so it runs before the sends that take their topics from it. */
  readonly isSetup?: boolean;
}

/** The functions of a file that use one of these names. A text search spares the others from being lowered. */
export function functionsUsing(index: ProgramIndex, file: string, names: readonly string[]): FunctionDecl[] {
  const present = names.filter((name) => index.modules.has(file, name));
  const module = present.length > 0 && !index.libraryOf(file) ? index.modules.module(file) : undefined;
  return (module ? functionsOf(module) : []).filter((fn) => {
    const isUsed = (name: string) => index.mentions(fn.at, name) && summaryOf(fn).mentions.has(name);
    return !index.modelled.has(fn.owner?.namespace ?? '.') && present.some(isUsed);
  });
}

/** Functions that use the one value which a file exports, under the name that their own file gives it. */
function importersOf(index: ProgramIndex, home: string): FunctionDecl[] {
  const { variables = [], functions = [] } = index.modules.module(home) ?? {};
  if (!variables.includes('default') && !functions.some(({ name }) => name === 'default')) return [];
  const stem =
    home
      .replace(/(?:\/index)?\.\w+$/, '')
      .split('/')
      .at(-1) ?? '';
  const importers = index.filesWith(`/${stem}`);
  return importers.slice(0, MAX_FILES).flatMap((file) => {
    const isWhole = ({ name = 'default', from }: Import) =>
      name === 'default' && index.locate(from, file).includes(home);
    return functionsUsing(
      index,
      file,
      index.modules
        .module(file)
        ?.imports?.filter(isWhole)
        .map(({ local }) => local) ?? [],
    );
  });
}

/** Functions that may call `fn`, or build the object that it runs on. One too many only costs time. */
function callersOf(
  index: ProgramIndex,
  fn: FunctionDecl,
  accepts: (file: string) => boolean,
  isNear: (file: string) => boolean,
): FunctionDecl[] {
  const { file: home } = fn.at;
  const owner = fn.owner && index.whole(fn.owner);
  const subtypes = owner && !fn.isStatic ? index.subtypes(owner.name, owner) : [];
  const built = owner && !fn.isStatic ? [owner, ...subtypes].map((type) => type.name) : [];
  const names = fn.isConstructor || !fn.name ? built : [fn.name, ...built];
  // Without type inference, a caller names the type somewhere in its file.
  const family =
    owner && !fn.isExtension && !owner.isFacade && !index.hasModules
      ? [...index.lineage(owner), ...subtypes].map((type) => type.name)
      : names;
  const uses = (file: string) => accepts(file) && names.some((name) => index.modules.has(file, name));
  const closeness = (file: string) => Number(isNear(file)) * 1e4 + sharedPrefix(file, home);
  const files = [...new Set(family.flatMap((name) => index.filesWith(name)))].filter(
    (file) => file !== home && uses(file),
  );
  // A name that is used all over says little about who calls this function.
  const likely = files.length > MAX_FILES ? files.filter(isNear) : files;
  const searched = [home, ...likely.sort((a, b) => closeness(b) - closeness(a)).slice(0, MAX_FILES)];
  const importers = index.hasModules && fn.name && !owner ? importersOf(index, home) : [];
  const callers = [
    ...new Set([...searched.flatMap((file) => functionsUsing(index, file, names)), ...importers]),
  ].filter((caller) => caller !== fn);
  // Where files are matched by a function's name alone, most hold only a namesake.
  const isCut = callers.length > MAX_CALLERS || (family !== names && files.length > MAX_FILES);
  if (isCut && (fn.params.length > 0 || built.length > 0)) index.cutShort.add(fn);
  return callers.slice(0, MAX_CALLERS);
}

export interface Entries {
  /** The call sites and their callers, every caller before what it calls. */
  readonly functions: readonly FunctionDecl[];
  /** Those that lead only to minor call sites. */
  readonly minor: ReadonlySet<FunctionDecl>;
  /** These call sites, and all their callers. */
  leadingTo(callSites: readonly CallSite[]): Set<FunctionDecl>;
  /** Whether a function is worth evaluating only as the method of an object that other code has built or asked for. */
  readonly isIdle?: (fn: FunctionDecl) => boolean;
}

export function withCallers(
  index: ProgramIndex,
  callSites: readonly CallSite[],
  isNear: (file: string) => boolean,
): Entries {
  const reach = new Map<FunctionDecl, number>();
  const callers = new Map<FunctionDecl, FunctionDecl[]>();
  const pending = callSites.map((callSite) => ({ ...callSite, level: 0 }));
  for (const { fn, depth, level } of pending) {
    if ((reach.get(fn) ?? -1) >= depth) continue;
    reach.set(fn, depth);
    if (depth === 0) continue;
    const found =
      callers.get(fn) ??
      callersOf(
        index,
        fn,
        level < FREE_LEVELS && (level === 0 || index.application.owns(fn.at.file)) ? () => true : isNear,
        isNear,
      );
    callers.set(fn, found);
    pending.push(...found.map((caller) => ({ fn: caller, depth: depth - 1, level: level + 1 })));
  }

  const ordered = new Set<FunctionDecl>();
  const visited = new Set<FunctionDecl>();
  const place = (fn: FunctionDecl) => {
    if (visited.has(fn)) return;
    visited.add(fn);
    callers.get(fn)?.forEach(place);
    ordered.add(fn);
  };
  [...reach.keys()].forEach(place);
  const leadingTo = (sites: readonly CallSite[]) => {
    const leading = new Set(sites.map(({ fn }) => fn));
    for (const fn of leading) for (const caller of callers.get(fn) ?? []) leading.add(caller);
    return leading;
  };
  const major = leadingTo(callSites.filter(({ isMinor }) => !isMinor));
  return { functions: [...ordered], minor: new Set([...ordered].filter((fn) => !major.has(fn))), leadingTo };
}
