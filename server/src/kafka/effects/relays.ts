import { lineageOf, objectsIn, objectsOf, textOf, type Obj, type Value } from '../../engine/values';
import type { Place } from '../../flow/flow';
import { lastName } from '../../ir/walk';
import { nodesHolding } from '../../ir/parents';
import type { Span } from '../../report/span';
import { memoizeWeakByKey } from '../../support/memo';
import type { Evaluated } from '../application';
import type { Send } from '../model/events';
import { fieldsOf } from './contents';
import { isOnStore, receiverWordsOf, writesDatabase } from './database-transactions';
import { operationsAround, type Operation } from './operations';
import { areAlternatives, isInCatch, type Site } from './sites';
import { rowDone, rowNotDone, rowWriting, waitingRows } from './vocabulary';

/** An outbox relay: code that reads rows, sends them, and then deletes or marks them. */

export interface Mark extends Place {
  readonly site: Site;
  readonly name: string;
  /** Absent where it only changes the row in memory, for a later save to write. */
  readonly write?: Operation;
  /** It says in so many words that the row is done with: it deletes it, or calls it sent. */
  readonly isFinal: boolean;
}

export interface Relay {
  readonly read: Operation;
  /** The code calls the rows an outbox, or unsent. */
  readonly isNamed: boolean;
  readonly marks: readonly Mark[];
}

const MAX_SOURCES = 200;

const isRead = (operation: Operation): boolean =>
  operation.role === undefined
    ? operation.call.use !== 'dropped' && !rowWriting.test(operation.call.name) && isOnStore(operation)
    : operation.role === 'read' && operation.medium === 'database';

/** The reads that these values come from, by any chain of members, elements, conversions and calls. */
function readsBehind(values: readonly (Value | undefined)[], operations: readonly Operation[]): Operation[] {
  const byPlace = new Map<Span | undefined, Operation>(operations.map((each) => [each.call.at, each]));
  const sources = new Set<Obj>(objectsIn(values));
  const reads = new Set<Operation>();
  for (const source of sources) {
    if (sources.size > MAX_SOURCES) break;
    const made = byPlace.get(source.at);
    if (made && isRead(made)) reads.add(made);
    if (source.isService) continue;
    // `rows.Scan(&body)` fills its argument from its receiver.
    const parts = [source.parent, made?.call.receiver, source.collection?.element, ...(source.inputs ?? [])];
    const held = source.home ? fieldsOf(source).map(({ value }) => value) : [];
    for (const part of objectsIn([...parts, ...held])) sources.add(part);
  }
  return [...reads].sort((a, b) => a.site.order - b.site.order);
}

const wordsOf = (operation: Operation): string[] => [
  operation.call.name,
  operation.statement?.table ?? '',
  ...receiverWordsOf(operation),
  ...operation.call.args.flatMap((arg) => textOf(arg) ?? []),
];

/** The words by which a call says what becomes of a row. */
const outcomeWordsOf = ({ call: { name, args } }: Operation): string[] => [
  name,
  // The condition of an update names the state that the row leaves.
  ...args.flatMap((arg) => textOf(arg)?.split(/\bwhere\b/i)[0] ?? objectsOf(arg)[0]?.path ?? []),
];

function markOf(site: Site, { at, callContext }: Place, words: readonly string[], write?: Operation): Mark[] {
  const isFinal = words.some((word) => rowDone.test(word));
  // "In progress", "failed" and a count of attempts keep the row for another try.
  const isKept = !isFinal && words.some((word) => rowNotDone.test(word));
  return isKept ? [] : [{ site, at, callContext, name: words[0] ?? '', write, isFinal }];
}

/** `row.SentAt = now`, on one of the rows. */
function assignmentsTo(rows: readonly Obj[], round: readonly Site[]): Mark[] {
  const cells = new Set(rows.flatMap((row) => [...row.knownFields].map(([, cell]) => cell.identity)));
  return round.flatMap((site) => {
    const { step } = site;
    if (step.op !== 'set' || !cells.has(step.cell) || !step.assignedAt || !step.assignedIn) return [];
    const place = { at: step.assignedAt, callContext: step.assignedIn };
    const node = nodesHolding(place.callContext.fn, place.at).findLast(({ kind }) => kind === 'assign');
    if (node?.kind !== 'assign') return [];
    const value = node.value.kind === 'literal' ? String(node.value.value) : (lastName(node.value) ?? '');
    return markOf(site, place, [lastName(node.target) ?? '', value]).filter(({ isFinal }) => isFinal);
  });
}

function findRelay(send: Site<Send>, application: Evaluated): Relay | undefined {
  const operations = operationsAround(send, application);
  if (!operations.some(isRead)) return undefined;
  const reads = readsBehind(send.step.call.args, operations);
  const [read] = reads;
  if (!read) return undefined;
  const isOfRows = (values: readonly (Value | undefined)[]) =>
    readsBehind(values, operations).some((each) => reads.includes(each));
  const isOnRow = ({ call }: Operation) => objectsOf(call.receiver).some((each) => !each.isService && isOfRows([each]));

  const calls = operations.flatMap((operation) => {
    const { site, call, role, statement } = operation;
    const mark = (write?: Operation) => markOf(site, site.step, outcomeWordsOf(operation), write);
    if (site.order < read.site.order || role === 'insert' || statement?.addsRow) return [];
    if (writesDatabase(operation)) {
      const isOfOutbox = statement !== undefined && waitingRows.test(statement.table ?? '');
      return isOfOutbox || isOfRows([...call.args, call.receiver]) ? mark(operation) : [];
    }
    // `row.setSent(true)` and `row.delete()`
    const isChange = role === undefined && call.use !== 'used' && isOnRow(operation);
    return isChange ? mark().filter(({ isFinal }) => isFinal) : [];
  });
  const sent = objectsIn(send.step.call.args).flatMap((arg) => [arg, ...objectsIn(arg.inputs ?? [])]);
  const parts = objectsIn([...sent, ...sent.map(({ collection }) => collection?.element)]);
  const held = objectsIn(parts.flatMap(fieldsOf).map(({ value }) => value));
  const rows = [...parts, ...held, ...objectsIn(held.flatMap(({ inputs = [] }) => inputs))].flatMap(lineageOf);
  const assignments = assignmentsTo(
    [...new Set(rows)].filter((row) => !row.home && isOfRows([row])),
    send.round,
  );

  const marks = [...calls, ...assignments]
    .filter(({ site }) => !isInCatch(site) && !areAlternatives(site, send))
    .sort((a, b) => a.site.order - b.site.order);
  const owners = send.step.callContext.chain.flatMap(({ fn }) => fn?.owner?.name ?? []);
  const words = [...owners, ...reads.flatMap(wordsOf), ...marks.flatMap(({ write }) => (write ? wordsOf(write) : []))];
  return { read, marks, isNamed: words.some((word) => waitingRows.test(word)) };
}

/** Undefined where the record does not come from a database. */
export const relayOf = memoizeWeakByKey(findRelay);
