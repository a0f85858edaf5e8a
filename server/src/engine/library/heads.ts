import { lastName, nodesIn } from '../../ir/walk';
import type { Evaluator } from '../evaluate/evaluator';
import type { Call } from '../extension';
import { hasContent, taintOf } from '../taint';
import type { Value } from '../values';
import { collectionModels } from './collection-calls';
import type { Row } from './table';
import { collectionIn } from '../contents';

/** A copy of a collection's first elements. It stands for all of them, with a doubt about the rest. */
export function copyHead(ev: Evaluator, call: Call): Value | undefined {
  const { at, receiver } = call;
  const from = taintOf(collectionIn(receiver));
  const head = from?.isItem && hasContent(from) ? collectionIn(collectionModels.copy(ev, call)) : undefined;
  if (!head) return undefined;
  const cutsOff = ev.doubtAt(at, { reason: 'rest', subject: ev.quote(at) });
  ev.emitEvent('hold', at, { location: head.collection.location, from, replaces: false, cutsOff });
  return head;
}

/** `batch.Take(n)` or `batch.slice(0, n)`, in a function that does not go on to the rest. */
export function head(ev: Evaluator, call: Call, { pairedWith, hasStart }: Row<unknown>): Value | undefined {
  const [start, end] = call.syntax;
  if (!taintOf(collectionIn(call.receiver))) return undefined;
  if (hasStart && !(end && start?.value.kind === 'literal' && start.value.value === 0)) return undefined;
  const takesRest = nodesIn(ev.frame.fn?.body?.()).some(
    (node) => node.kind === 'call' && node.at !== call.at && pairedWith?.test(lastName(node.callee) ?? ''),
  );
  return takesRest ? undefined : copyHead(ev, call);
}
