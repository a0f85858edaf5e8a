import type { Call } from '../../engine/extension';
import type { EventOf } from '../../flow/flow';
import { lastName, nodesIn, type IrNode } from '../../ir/walk';
import { lineagesOf, objectsOf, textOf, type Value } from '../../engine/values';
import { contains } from '../../report/span';
import { getOrInsert } from '../../support/memo';
import type { Evaluated } from '../application';
import { argumentsOf, contentsOf, fieldsOf, textsOf } from './contents';
import { rowsOf } from './notes';
import { isEvent, nodesAround, type Site } from './sites';
import { statementOf, type Statement } from './sql';
import type { EffectRow } from './table';
import { accumulating, eventId, markerName, revision } from './vocabulary';
import { collectionIn } from '../../engine/contents';

/** A call, with the role that its language's table gives it. */
export interface Operation extends Partial<Pick<EffectRow, 'role' | 'medium' | 'isDeferred'>> {
  readonly site: Site<EventOf<'call' | 'note'>>;
  readonly call: Call;
  readonly statement?: Statement;
  /** The table, class or key that it writes. */
  readonly target?: string;
}

/** The SQL in a call's arguments, else in the command that it is made on. */
function statementsOf({ args, receiver }: Call): Statement[] {
  const held = (value: Value): Value[] =>
    objectsOf(value).flatMap((object) =>
      object.isService ? [] : [...(object.inputs ?? []), ...fieldsOf(object).map((field) => field.value)],
    );
  const makers = lineagesOf(receiver).slice(0, 3);
  const candidates = [...args.slice(0, 3), ...args.slice(0, 1).flatMap(held), ...makers.flatMap(held)];
  const found = candidates.map((value) => textsOf(value).flatMap((text) => statementOf(text) ?? []));
  return found.find((each) => each.length > 0) ?? [];
}

function methodRoleOf(call: Call): EffectRow['role'] {
  const words = contentsOf(argumentsOf(call)).flatMap(({ value }) => textOf(value) ?? objectsOf(value)[0]?.name ?? []);
  const has = (method: RegExp) => words.some((word) => method.test(word));
  if (has(/^post$/i)) return 'post';
  if (has(/^(put|delete)$/i)) return 'overwrite';
  return has(/^(get|head)$/i) ? 'read' : 'change';
}

/** An update adds to a stored value, with no condition on the event that could keep it from doing so twice. */
function accumulates({ syntax }: Call): boolean {
  const nodes = syntax.flatMap(({ value }) => nodesIn(value));
  const keys = nodes.flatMap((node) => ('entries' in node ? node.entries.flatMap(({ key }) => key ?? []) : []));
  const words = [...nodes, ...keys].flatMap((node) =>
    node.kind === 'literal' ? String(node.value) : (lastName(node) ?? []),
  );
  const addsToRow = (node: IrNode) => {
    if (node.kind !== 'function') return false;
    const isOfRow = (each: IrNode) => each.kind === 'member' && lastName(each.target) === node.fn.params[0]?.name;
    return nodesIn(node).some((each) => each.kind === 'binary' && /^[+-]$/.test(each.operator) && isOfRow(each.left));
  };
  const isGuarded = words.some((word) => eventId.test(word) || markerName.test(word) || revision.test(word));
  return !isGuarded && (words.some((word) => accumulating.test(word)) || nodes.some(addsToRow));
}

function operationAt(site: Operation['site'], { index }: Evaluated): Operation {
  const { call } = site.step;
  const isInMemory = collectionIn(call.receiver) !== undefined;
  for (const { role, medium, isDeferred, on } of rowsOf(call, index)) {
    const isOfMemory = role === 'recall' || role === 'remember' || role === 'forget';
    if (isInMemory ? medium !== undefined : isOfMemory && !on) continue;
    // A method that the workspace declares only shares its name with the library's.
    if (call.declared && !on && (role === 'post' || role === 'mail')) continue;
    const word = role === 'statement' ? textOf(call.args[0])?.trim() : undefined;
    if (word && /^(?:begin|start transaction)\b[\w ]*;?$/i.test(word)) return { site, call, medium, role: 'begin' };
    if (word && /^commit\b[\w ]*;?$/i.test(word)) return { site, call, medium, role: 'commit' };
    if (role === 'statement') {
      const [statement, ...others] = statementsOf(call);
      if (!statement && !on) continue;
      const does = others.every((other) => other.does === statement?.does) ? statement?.does : undefined;
      return { site, call, medium, role: does ?? 'change', statement, target: statement?.table };
    }
    const [first] = call.args;
    const target = first && (textsOf(first)[0] ?? objectsOf(first)[0]?.type?.name);
    if (role === 'change' && medium === 'database' && accumulates(call))
      return { site, call, medium, isDeferred, target, role: 'increment' };
    return { site, call, medium, isDeferred, target, role: role === 'request' ? methodRoleOf(call) : role };
  }
  return { site, call };
}

/** Whether the function that saves adds to a member of something that it read from the database. */
function addsToLoaded(save: Operation, operations: readonly Operation[]): boolean {
  const nodes = nodesAround(save.site.step);
  const reads = operations.filter(({ role, medium }) => role === 'read' && medium === 'database');
  const loaded = nodes.flatMap((node) =>
    node.kind === 'declare' && reads.some(({ call }) => contains(node.at, call.at)) ? node.name : [],
  );
  return nodes.some(
    (node) =>
      node.kind === 'assign' &&
      (node.operator === '+' || node.operator === '-') &&
      node.at.end < save.call.at.start &&
      node.target.kind === 'member' &&
      !revision.test(node.target.name) &&
      loaded.includes(lastName(node.target.target) ?? ''),
  );
}

/** The role by which a call's second run is judged: a save takes that of what it saves. */
export const effectRoleOf = (operation: Operation, operations: readonly Operation[]): Operation['role'] =>
  operation.role === 'save' && addsToLoaded(operation, operations) ? 'increment' : operation.role;

const operationsByRound = new WeakMap<readonly Site[], readonly Operation[]>();

/** The calls in the round of a site, in order. */
export function operationsAround({ round }: Site, application: Evaluated): readonly Operation[] {
  return getOrInsert(operationsByRound, round, () => {
    // A call that is work has a note too, which the event replaces.
    const byCall = new Map(round.filter(isEvent('call', 'note')).map((site) => [site.step.call, site]));
    return [...byCall.values()].sort((a, b) => a.order - b.order).map((site) => operationAt(site, application));
  });
}

const writeRoles: readonly Operation['role'][] = [
  'insert',
  'increment',
  'append',
  'mail',
  'post',
  'overwrite',
  'change',
];

export const isWrite = ({ role }: Operation): boolean => writeRoles.includes(role);
