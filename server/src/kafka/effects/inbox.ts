import { effectTableOf } from '../../models/effects';
import { summaryOf } from '../../ir/walk';
import { objectsIn } from '../../engine/values';
import type { Evaluated } from '../application';
import type { Consumer } from '../consumer/consumer';
import { catchesDuplicate, isMarker, questionBefore } from './checks';
import { effectsOf, type Effect } from './index';
import { operationsAround, type Operation } from './operations';
import { leadsTo } from './order';
import { areAlternatives, isInCatch } from './sites';

/** A write, and the call that makes it durable. */
export interface Committed {
  readonly write: Operation;
  readonly by: Operation;
}

export interface SplitInbox {
  readonly marker: Committed;
  readonly effect: Committed;
  readonly isMarkerFirst: boolean;
}

/** Undefined where the code does not show which commit takes the write. */
function committed(write: Operation, operations: readonly Operation[]): Committed | undefined {
  if (write.medium !== 'database') return { write, by: write };
  const steps = operations.filter(({ site }) => !isInCatch(site) && !areAlternatives(site, write.site));
  const next = (from: Operation, role: Operation['role']) =>
    steps.find((each) => each.role === role && each.site.order > from.site.order);
  const sent = write.isDeferred ? next(write, 'save') : write;
  if (!sent || write.statement?.isTransactional) return undefined;
  const commit = next(sent, 'commit');
  const begin = next(sent, 'begin');
  // A commit with no begin before it ends a transaction that was opened where it cannot be seen.
  if (commit && !(begin && begin.site.order < commit.site.order)) return { write, by: commit };
  const last = steps.findLast(
    ({ role, site }) => (role === 'begin' || role === 'commit') && site.order < sent.site.order,
  );
  const isGivenTransaction = objectsIn(sent.call.args).some(({ type, name }) =>
    /transaction|session/i.test(type?.name ?? name ?? ''),
  );
  return last?.role === 'begin' || isGivenTransaction ? undefined : { write, by: sent };
}

function hasAmbientTransaction({ site: { step } }: Operation): boolean {
  const pattern = effectTableOf(step.at.file)?.ambientTransaction;
  return step.callContext.chain.some(({ fn }) => {
    const annotations = [...(fn?.annotations ?? []), ...(fn?.owner?.annotations ?? [])].map(({ name }) => name);
    return fn && [...annotations, ...summaryOf(fn).mentions].some((name) => pattern?.test(name));
  });
}

/** A marker that holds only the record's key or its offset is no work, and so is not among the effects. */
function markersBeside(effects: readonly Effect[], application: Evaluated): Operation[] {
  const own = effects.map(({ operation }) => operation);
  const rounds = new Set(own.map(({ site }) => operationsAround(site, application)));
  const others = [...rounds].flat().filter(({ site }) => site.step.kind === 'note' && !isInCatch(site));
  return [...own, ...others].filter(isMarker);
}

export function splitInboxOf(consumer: Consumer, application: Evaluated): SplitInbox | undefined {
  const effects = effectsOf(consumer, application);
  const [markerWrite, ...otherMarkers] = markersBeside(effects, application);
  if (!markerWrite || otherMarkers.length > 0 || hasAmbientTransaction(markerWrite)) return undefined;
  const operations = operationsAround(markerWrite.site, application);
  const marker = committed(markerWrite, operations);
  const others = effects.filter(({ operation }) => operation !== markerWrite);
  // A marker that is written twice first says "begun" and then "done", which is a protocol of its own.
  if (!marker || others.some(({ operation }) => operation.target === markerWrite.target)) return undefined;

  const writes = others.flatMap(({ operation, idempotency }) => {
    // `if (!usesInbox) { await next(context); return; }` is on no path with the marker.
    const isOnPath = leadsTo(operation.site, markerWrite.site) || leadsTo(markerWrite.site, operation.site);
    const isWrite = operation.medium === 'database' && isOnPath;
    const effect = isWrite ? committed(operation, operations) : undefined;
    return effect ? { effect, idempotency } : [];
  });
  if (writes.some(({ effect }) => effect.by === marker.by)) return undefined;
  const splits = writes.flatMap(({ effect, idempotency }) => {
    const isMarkerFirst = marker.by.site.order < effect.by.site.order;
    const isChecked =
      questionBefore(effect.write.site, application) !== undefined || catchesDuplicate(markerWrite.site);
    const isHarmless = !isMarkerFirst && idempotency === 'idempotent';
    return isChecked && !isHarmless && !hasAmbientTransaction(effect.write) ? { marker, effect, isMarkerFirst } : [];
  });
  return splits[0];
}
