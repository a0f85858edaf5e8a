import { posix } from 'node:path';
import { annotationOf, attributeOf } from '../../../models/jvm/annotations';
import type { FunctionDecl, Parameter } from '../../../ir/ir';
import { lastName } from '../../../ir/walk';
import type { ProgramIndex } from '../../../index/program-index';
import { taintOf, type Facet } from '../../../engine/taint';
import { Obj, type Value } from '../../../engine/values';
import { collectionIn } from '../../../engine/contents';

/** What Spring passes for each parameter of a listener. */

const facetsOfHeaders: readonly (readonly [RegExp, Facet])[] = [
  [/offset/i, 'position'],
  [/partition/i, 'partition'],
  [/topic|timestamp|attempt|group/i, 'about'],
];

function headerOf(param: Parameter): string | undefined {
  const header = annotationOf(param, 'Header', 'Headers');
  const given = attributeOf(header, 'value', 'name');
  return header && (given?.kind === 'literal' ? String(given.value) : given ? (lastName(given) ?? '') : param.name);
}

export const isAcknowledgment = ({ type }: Parameter): boolean => type?.name === 'Acknowledgment';

/** Under JSpecify's `@NullMarked` its acknowledgement cannot be null, so Spring 4 passes one that does nothing. */
export function isNullMarked({ modules, application }: ProgramIndex, fn: FunctionDecl): boolean {
  const ofPackage = `${posix.dirname(fn.at.file)}/package-info.java`;
  const isMarked =
    [fn, fn.owner].some((holder) => annotationOf(holder, 'NullMarked')) ||
    (application.files.includes(ofPackage) && modules.has(ofPackage, '@NullMarked'));
  return isMarked && !fn.params.some((param) => isAcknowledgment(param) && annotationOf(param, 'Nullable'));
}

export const isConsumer = ({ type }: Parameter): boolean => /^(?:Kafka)?Consumer$/.test(type?.name ?? '');

export const takesRecords = ({ type }: Parameter): boolean =>
  type?.name === 'ConsumerRecords' || (type?.name === 'List' && type.args[0]?.name === 'ConsumerRecord');

/** `polled` is a record or a batch. `consumer` also stands for the acknowledgement, which only commits on it. */
export function argumentFor(param: Parameter, polled: Value, consumer: Obj): Value {
  const { at, name, type } = param;
  if (isAcknowledgment(param) || isConsumer(param)) return consumer;
  const batch = collectionIn(polled);
  if (!type || takesRecords(param) || type.name === 'ConsumerRecord') return polled;
  const taint = taintOf(batch?.collection.element ?? polled);
  const header = headerOf(param);
  const facet =
    header === undefined ? 'whole' : (facetsOfHeaders.find(([pattern]) => pattern.test(header))?.[1] ?? 'part');
  const part = new Obj({ at, name, taint: taint && { ...taint, facet, isItem: facet === 'whole' } });
  if (!batch || !/^(?:List|Collection)$/.test(type.name)) return part;
  Object.assign(part, { type: type.args[0], typeFile: at.file });
  return new Obj({ at, collection: { ...batch.collection, element: part, added: new Map([[at, part]]) } });
}
