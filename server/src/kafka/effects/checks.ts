import { effectTableOf } from '../../models/effects';
import type { Handler } from '../../flow/flow';
import { lastName, type IrNode } from '../../ir/walk';
import { derivedTaint, taintOf } from '../../engine/taint';
import { contains } from '../../report/span';
import { memoizeWeak } from '../../support/memo';
import type { Evaluated } from '../application';
import { isWrite, operationsAround, type Operation } from './operations';
import { decides, flagsOf, isOp, nodesAround, outwards, type Site } from './sites';
import { bookkeeping, duplicateCheck, eventId, markerName } from './vocabulary';

/** Signs that the code looks for duplicates in something that outlives the process. */

function wordOf(node: IrNode): string | undefined {
  if (node.kind === 'literal') return String(node.value);
  if (node.kind === 'new' || node.kind === 'is') return node.type?.name;
  return node.kind === 'declare' ? node.name : lastName(node);
}

export const wordsIn = (nodes: readonly IrNode[]): string[] => nodes.map(wordOf).filter((word) => word !== undefined);

const holdsOnlyId = (columns: readonly string[]): boolean =>
  columns.some((column) => eventId.test(column)) &&
  columns.every((column) => eventId.test(column) || bookkeeping.test(column));

/** It writes down that an event was handled. */
export const isMarker = (operation: Operation): boolean =>
  isWrite(operation) &&
  (operation.medium === 'cache' || operation.role === 'insert' || operation.statement?.addsRow === true) &&
  (markerName.test(operation.target ?? '') || holdsOnlyId(operation.statement?.columns ?? []));

/** A catch clause in the round knows a unique key's refusal from other failures. */
export const catchesDuplicate = (site: Site): boolean =>
  hasDuplicateCatch(site.round) || hasDuplicateCatch(outwards(site));

const hasDuplicateCatch = memoizeWeak((sites: readonly Site[]): boolean =>
  sites.filter(isOp('try')).some(({ step }) => step.handlers.some(knowsDuplicates)),
);

const knowsDuplicates = memoizeWeak((handler: Handler): boolean => {
  const inside = nodesAround(handler).filter((node) => contains(handler.at, node.at));
  const words = [...handler.types.map((type) => type.name), ...wordsIn(inside)];
  return words.some((word) => effectTableOf(handler.at.file)?.uniqueViolation.test(word));
});

const branchesIn = memoizeWeak((round: readonly Site[]) => round.filter(isOp('branch')));

function canAnswer({ role, medium, call, site: { step } }: Operation): boolean {
  if (call.use === 'dropped' || role === 'post' || role === 'mail' || role === 'begin') return false;
  if (role !== undefined) return medium !== undefined;
  return step.kind === 'call' && step.taint !== undefined;
}

const questionsAmong = memoizeWeak((operations: readonly Operation[]) => operations.filter(canAnswer));

/** A call that asks something outside the process, ahead of a branch that settles whether `site` runs. */
export function questionBefore(site: Site, application: Evaluated): Operation | undefined {
  const questions = questionsAmong(operationsAround(site, application)).filter((each) => each.site.order < site.order);
  const [first] = questions;
  if (!first) return undefined;
  const branch = branchesIn(site.round)
    .filter(({ order }) => order > first.site.order && order < site.order)
    .filter(
      ({ step }) =>
        taintOf(step.test) !== undefined ||
        step.test.kind !== 'test' ||
        flagsOf(step).size > 0 ||
        questions.some(({ medium }) => medium),
    )
    .findLast((each) => decides(each, site));
  return branch && questions.findLast((each) => each.site.order < branch.order);
}

const isNamedCheck = ({ role, call }: Operation): boolean =>
  role === undefined && duplicateCheck.test(call.name) && derivedTaint(call.args) !== undefined;

const checksAmong = memoizeWeak((operations: readonly Operation[]) =>
  operations.filter((each) => isMarker(each) || isNamedCheck(each)),
);

/** Errs towards yes: whatever may be a duplicate check counts as one. */
export function mayBeChecked(site: Site, application: Evaluated): boolean {
  return (
    checksAmong(operationsAround(site, application)).some((each) => each.site.order < site.order || isMarker(each)) ||
    catchesDuplicate(site) ||
    questionBefore(site, application) !== undefined
  );
}
