import type { CallSpec, ClientProfile } from './clients/profile';
import { functionsUsing, type CallSite } from '../index/callers';
import type { FunctionDecl, TypeRef } from '../ir/ir';
import { functionsOf, summaryOf } from '../ir/walk';
import type { ProgramIndex } from '../index/program-index';
import { receiverTypesOf } from '../index/receivers';
import { holdsAny, holdsAnyName } from '../index/text-search';
import { memoizeWeak } from '../support/memo';

/** The functions that evaluation has to reach. */

const POLL_DEPTH = 5;

/** How many levels of callers are searched for what they pass to a function that makes each kind of call. */
const callerDepths: Partial<Record<CallSpec['role'], number>> = {
  poll: POLL_DEPTH,
  commit: 2,
  store: 2,
  send: 2,
  begin: 2,
  close: 0,
  dispose: 0,
};
const SETUP_DEPTH = 3;

/** What marks the code that uses a client. The tests stay the same, so that their answers are remembered. */
const signsOf = memoizeWeak((profile: ClientProfile) => {
  const calls = Object.values(profile.calls).flatMap((table) => Object.entries(table));
  const depths = new Map(
    calls.flatMap(([name, spec]) => {
      const depth = callerDepths[spec.role === 'special' ? (spec.callSites ?? spec.role) : spec.role];
      return depth === undefined ? [] : [[name, depth] as const];
    }),
  );
  const {
    names = [],
    commonWords = [],
    annotations = [],
    methods = [],
    evidence = profile.namespaces,
    opaque = [],
  } = profile.callSites ?? {};
  const types = [...Object.keys(profile.types.builders), ...Object.keys(profile.types.configs), ...names];
  const words = [
    ...evidence,
    ...types,
    ...commonWords,
    ...Object.keys(profile.types.clients),
    ...Object.values(profile.distinctive).flat(),
  ];
  const opaqueFolders = opaque.map((namespace) => `/${namespace.replaceAll('.', '/')}/`);
  return {
    calls,
    depths,
    types,
    commonWords,
    mayCall: holdsAny(words),
    mayListen: holdsAnyName([...annotations, ...methods]),
    isOpaque: (file: string) => opaqueFolders.some((folder) => file.includes(folder)),
  };
});

/** More files than this are no pasted fragment, so they name the library that they use. */
const MAX_LOOSE_FILES = 200;

const namingTestOf = memoizeWeak(({ namespaces, types: { builders, configs, clients }, callSites }: ClientProfile) => {
  const names = [
    ...namespaces,
    ...Object.keys({ ...builders, ...configs }),
    ...(callSites?.names ?? []),
    ...(callSites?.annotations ?? []),
  ];
  // Other libraries have a consumer type too, but not of a key and a value.
  const [hasName, pair] = [
    holdsAnyName(names),
    new RegExp(`(?:${Object.keys(clients).join('|')})<(?:[^<>;,]|<[^<>]*>)*,`),
  ];
  return (text: string) => hasName(text) || pair.test(text);
});

/** Other brokers' clients have calls of the same names. Where files are modules, a client may come from any package. */
export const mayUseClient = (index: ProgramIndex, marked: readonly string[], profile: ClientProfile): boolean =>
  index.hasModules ||
  index.application.files.length <= MAX_LOOSE_FILES ||
  marked.some((file) => index.modules.passes(file, namingTestOf(profile)));

const clientWord = /consumer|producer/i;

/** Whether a type may be a client or stand for one. Through any other, a client is reached only at another call site. */
function mayBeClient(index: ProgramIndex, written: TypeRef | undefined, file: string): boolean {
  if (!written || index.hasModules) return true;
  const [type, decl] = [index.imported(written, file), index.resolve(written, file)];
  if (!decl && type.from === undefined) return true;
  return index
    .ancestors(type, decl)
    .some(({ type: { name, from = '' } }) => clientWord.test(name) || index.modelled.has(from));
}

function callsIn(index: ProgramIndex, files: readonly string[], profile: ClientProfile): CallSite[] {
  const { calls, depths, types, commonWords, mayCall, isOpaque } = signsOf(profile);
  return files
    .filter((file) => !isOpaque(file) && index.modules.passes(file, mayCall))
    .flatMap((file) => functionsUsing(index, file, [...depths.keys(), ...types, ...commonWords]))
    .flatMap((fn) => {
      const { calls: called, mentions } = summaryOf(fn);
      const mayBeOnClient = (name: string) =>
        receiverTypesOf(index, fn, name).some((type) => mayBeClient(index, type, fn.at.file));
      const reach = [...depths].flatMap(([name, depth]) => (called.has(name) && mayBeOnClient(name) ? depth : []));
      const isUsed = (word: string) =>
        mentions.has(word) && (called.has(word) || calls.some(([name]) => called.has(name)));
      if (types.some((type) => mentions.has(type)) || commonWords.some(isUsed)) reach.push(1);
      return reach.length > 0 ? { fn, depth: Math.max(...reach), isMinor: !reach.includes(POLL_DEPTH) } : [];
    })
    .sort((a, b) => b.depth - a.depth);
}

/** Names that begin a client's life or its traffic. */
export function startingNames({ calls, types, callSites }: ClientProfile): string[] {
  const specs = Object.values(calls).flatMap((table) => Object.entries(table));
  const starters = specs.filter(([, { role }]) => role === 'poll' || role === 'send' || role === 'special');
  const { names = [], commonWords = [] } = callSites ?? {};
  return [...starters.map(([name]) => name), ...Object.keys(types.builders), ...names, ...commonWords];
}

function listenersIn(index: ProgramIndex, files: readonly string[], profile: ClientProfile): CallSite[] {
  const { annotations = [], methods = [] } = profile.callSites ?? {};
  const modules = files
    .filter((file) => index.modules.passes(file, signsOf(profile).mayListen))
    .flatMap((file) => index.modules.module(file) ?? []);
  const isListener = (fn: FunctionDecl) =>
    methods.includes(fn.name) || fn.annotations?.some(({ name }) => annotations.includes(name));
  return modules
    .flatMap(functionsOf)
    .filter(isListener)
    .map((fn) => ({ fn, depth: methods.includes(fn.name) ? SETUP_DEPTH : 0, isListener: true }));
}

export const clientCallSites = (index: ProgramIndex, files: readonly string[], profile: ClientProfile): CallSite[] => [
  ...(profile.callSites?.find?.(index, files, profile) ?? []),
  ...callsIn(index, profile.callSites?.narrow?.(index, files, profile) ?? files, profile),
  ...listenersIn(index, files, profile),
];

export const setupCallSites = (index: ProgramIndex, files: readonly string[], calls: readonly string[]): CallSite[] =>
  files.flatMap((file) => functionsUsing(index, file, calls)).map((fn) => ({ fn, depth: SETUP_DEPTH }));
