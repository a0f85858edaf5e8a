import type { Span } from '../../report/span';
import { memoizeWeakByKey } from '../../support/memo';
import type { Evaluator } from '../evaluate/evaluator';
import { derived } from '../evaluate/operators';
import type { Call } from '../extension';
import { taintOf, type AbstractLocation } from '../taint';
import { objectsOf, type Obj } from '../values';
import { collectionModels, type Model } from './collection-calls';
import { addElement } from './collections';
import type { GatheringRole, LibraryTable } from './table';
import { collectionIn } from '../contents';

/** Text that is built up in a loop stands for all the items in it, as a list does, but it is no store. */

const locations = new WeakMap<Obj, AbstractLocation>();

/** A builder that a loop makes in each round starts empty each time. */
export function noteNewBuilder(ev: Evaluator, object: Obj, at: Span): void {
  const name = object.type?.name;
  if (name === undefined || !isBuilder(ev.dialect.library, name)) return;
  const location = ev.locationAt(at, 'collection');
  locations.set(object, location);
  ev.emitEvent('hold', at, { location, replaces: true, isCreation: true });
}

const isBuilder = memoizeWeakByKey(({ calls }: LibraryTable, name: string) =>
  calls.some(({ role, on }) => role === 'gather' && on?.test(name)),
);

export function gatherInto(ev: Evaluator, text: Obj, { args, at }: Pick<Call, 'args' | 'at'>): Obj {
  text.collection ??= { location: locations.get(text) ?? ev.locationAt(text.at ?? at, 'collection'), added: new Map() };
  addElement(ev, text, derived(args, at), at, at);
  return text;
}

export const gatheringModels: Record<GatheringRole, Model> = {
  gather: (ev, call) => {
    const [text] = objectsOf(call.receiver);
    const isGathering = text?.home && !text.taint && (text.collection ?? call.args.some((arg) => taintOf(arg)));
    return isGathering ? gatherInto(ev, text, call) : undefined;
  },
  // The text keeps its items after the builder is emptied.
  gathered: (ev, call) => {
    const copy = collectionIn(call.receiver) && collectionModels.copy(ev, call);
    return copy && derived([copy], call.at);
  },
};
