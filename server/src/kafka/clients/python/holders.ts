import { functionsUsing } from '../../../index/callers';
import type { FunctionDecl } from '../../../ir/ir';
import { lastName, nodesIn, summaryOf, type IrNode } from '../../../ir/walk';
import type { ProgramIndex } from '../../../index/program-index';
import { getOrInsert } from '../../../support/memo';
import type { ClientProfile, Side } from '../profile';
import { rowOf } from '../../../support/rows';

/**
 * A Python function can use a client without naming its type or its package, and a `for` reads from one without any
 * call. So names are followed from where clients are made. This only picks the functions to evaluate: one too many
 * costs time, and nothing else.
 */

const ROUNDS = 4;
/** A shorter name is in nearly every file, so it is only looked for in its own. */
const MIN_SHARED_NAME = 5;
const [READER_DEPTH, MAKER_DEPTH, SENDER_DEPTH] = [5, 3, 2];

/** The names that an expression may be, or may be the result of. */
function headsOf(node: IrNode | undefined): (string | undefined)[] {
  switch (node?.kind) {
    case 'call':
      return node.isImplicit ? node.args.flatMap((arg) => headsOf(arg.value)) : headsOf(node.callee);
    case 'await':
    case 'cast':
      return headsOf(node.value);
    case 'index':
      return headsOf(node.target);
    case 'conditional':
      return [node.then, node.otherwise].flatMap(headsOf);
    default:
      return node ? [lastName(node)] : [];
  }
}

function holdersIn(fn: FunctionDecl, isClient: (node: IrNode | undefined) => boolean): (string | undefined)[] {
  return nodesIn(fn.body?.()).flatMap((node) => {
    if (node.kind === 'assign') return isClient(node.value) ? headsOf(node.target) : [];
    if (node.kind === 'each') return node.isOnce && isClient(node.source) ? headsOf(node.target) : [];
    return (node.kind === 'return' || node.kind === 'yield') && isClient(node.value) ? fn.name : [];
  });
}

export function usersOfClients(
  index: ProgramIndex,
  files: readonly string[],
  { types, calls, namespaces }: ClientProfile,
) {
  const mentionsPackage = (file: string) => namespaces.some((name) => index.modules.has(file, name));
  const classes = Object.keys(types.clients);
  const inheriting: FunctionDecl[] = [];
  const homes = new Map<string, Set<string>>();
  const note = (name: string | undefined, file: string) => name && getOrInsert(homes, name, () => new Set()).add(file);
  for (const module of files.filter(mentionsPackage).flatMap((file) => index.modules.module(file) ?? [])) {
    const own = module.imports?.filter(({ from }) => namespaces.includes(from.split('.')[0] ?? '')) ?? [];
    const names = own.flatMap(({ name, local }) => (name && classes.includes(name) ? local : name ? [] : classes));
    const declared = [...module.functions, ...module.types.flatMap((type) => type.methods)].flatMap((fn) => fn.params);
    const typed = [...declared, ...module.types.flatMap((type) => type.fields)].filter(({ type }) =>
      names.includes(type?.name ?? ''),
    );
    const subclasses = module.types.filter(({ bases }) => bases.some((base) => names.includes(base.name)));
    inheriting.push(...subclasses.flatMap((type) => type.methods));
    for (const name of [...names, ...[...typed, ...subclasses].map((each) => each.name)]) note(name, module.file);
  }

  const isClient = (node: IrNode | undefined) => headsOf(node).some((name) => homes.has(name ?? ''));
  const namesFor = (file: string) =>
    [...homes].flatMap(([name, own]) => (name.length >= MIN_SHARED_NAME || own.has(file) ? name : []));
  const checked = index.application.files.filter((file) => index.application.checks?.(file) ?? true);
  let users: FunctionDecl[] = [];
  for (let [round, known] = [0, 0]; round < ROUNDS && known < homes.size; round++) {
    known = homes.size;
    users = checked.flatMap((file) => functionsUsing(index, file, namesFor(file)));
    for (const fn of users) for (const name of holdersIn(fn, isClient)) note(name, fn.at.file);
  }

  const depthOf = (node: IrNode): number => {
    if (node.kind === 'each' && !node.isOnce && isClient(node.source)) return READER_DEPTH;
    if (node.kind !== 'member' || !isClient(node.target)) return 0;
    const roleOf = (side: Side) => rowOf(calls[side], node.name)?.role;
    return roleOf('consumer') === 'poll' ? READER_DEPTH : roleOf('producer') === 'send' ? SENDER_DEPTH : 0;
  };
  // Makers come first, so that a variable has its client when a reader is evaluated.
  const makers = users.filter(
    (fn) => mentionsPackage(fn.at.file) && classes.some((name) => summaryOf(fn).calls.has(name)),
  );
  return [
    ...[...makers, ...inheriting].map((fn) => ({ fn, depth: MAKER_DEPTH })),
    ...users
      .map((fn) => ({ fn, depth: nodesIn(fn.body?.()).reduce((most, node) => Math.max(most, depthOf(node)), 0) }))
      .filter(({ depth }) => depth > 0),
  ];
}
