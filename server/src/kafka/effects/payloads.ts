import { effectTableOf } from '../../models/effects';
import type { EventOf } from '../../flow/flow';
import type { FieldDecl, FunctionDecl, TypeRef } from '../../ir/ir';
import { nodesIn, summaryOf } from '../../ir/walk';
import type { ProgramIndex } from '../../index/program-index';
import { objectsOf, type Obj } from '../../engine/values';
import { contains, type Span } from '../../report/span';
import { memoizeWeak } from '../../support/memo';
import type { Evaluated } from '../application';
import type { Consumer } from '../consumer/consumer';
import type { Client } from '../model/client';
import { classOf, contentsOf, declaredFieldsOf, fieldsOf, nameOfValue } from './contents';
import { operationsAround, type Operation } from './operations';
import type { Site } from './sites';
import type { Outgoing } from './table';
import { anyId, envelopeId } from './vocabulary';

/** What a send carries: the object, before any serializer. */
export interface Payload {
  readonly object: Obj;
  readonly at?: Span;
  readonly toJson?: Operation;
}

/** The function on the way to a send that holds a place. */
export const functionAround = ({ callContext }: EventOf<'send'>, at: Span | undefined): FunctionDecl | undefined =>
  callContext.chain.findLast(({ fn }) => fn && at && contains(fn.at, at))?.fn;

export const outgoingOf = memoizeWeak(
  ({ step }: Site<EventOf<'send'>>): Outgoing | undefined =>
    step.record ??
    effectTableOf(step.at.file)?.outgoing(step.call, (at) => {
      const creation = nodesIn(functionAround(step, at)?.body?.()).find((node) => node.at === at);
      return creation?.kind === 'new' ? creation.args : undefined;
    }),
);

/** The declared types of a send's key and value. One producer may stand behind templates of several types. */
export const recordTypesOf = ({ client: { origin }, call }: EventOf<'send'>): readonly TypeRef[] =>
  origin.typeArgs.length > 0 ? origin.typeArgs : (objectsOf(call.receiver)[0]?.type?.args ?? []);

/** The type in which a consumer gets its values: the client's own, or that of its listener's parameter. */
export function valueTypeOf({ client, annotatedListener }: Consumer): TypeRef | undefined {
  const param = annotatedListener && client.profile.valueParameterOf?.(annotatedListener.params);
  const innermost = (type: TypeRef | undefined): TypeRef | undefined =>
    type?.args.length ? innermost(type.args.at(-1)) : type;
  return innermost(param?.type) ?? client.origin.typeArgs[1];
}

export function payloadOf(send: Site<EventOf<'send'>>, application: Evaluated): Payload | undefined {
  const written = outgoingOf(send)?.value;
  const [own] = objectsOf(written?.value);
  if (!written || !own) return undefined;
  // Only text and bytes are made from JSON; an object that merely holds some is itself the payload.
  const sources = classOf(own, application.index) ? [] : contentsOf([written]).flatMap(({ value }) => objectsOf(value));
  const toJson = operationsAround(send, application).findLast(
    ({ role, call, site }) => role === 'toJson' && site.order < send.order && sources.some(({ at }) => at === call.at),
  );
  const [object] = toJson ? objectsOf(toJson.call.args[0]) : [own];
  return object && { object, toJson, at: toJson ? toJson.call.syntax[0]?.value.at : written.at };
}

/** The field that names the thing which a payload is about, where its name or its being the only id says so. */
export function entityIdOf({ object }: Payload, { index }: Evaluated): Pick<FieldDecl, 'name' | 'type'> | undefined {
  const declared = declaredFieldsOf(object, index).filter(({ name }) => !name.startsWith('_'));
  const fields = declared.length > 0 ? declared : fieldsOf(object).map(({ label = '' }) => ({ name: label }));
  const ids = fields.filter(({ name }) => anyId.test(name) && !envelopeId.test(name));
  const owner = object.type?.name.toLowerCase() ?? '';
  const stemOf = (name: string) => name.toLowerCase().replace(/_?id$/, '');
  const named = ids.find(({ name }) => stemOf(name) !== '' && owner.startsWith(stemOf(name)));
  return named ?? ids.find(({ name }) => stemOf(name) === '') ?? (ids.length === 1 ? ids[0] : undefined);
}

/** A type that holds any JSON is no contract. */
export const isContract = (type: TypeRef | undefined, file: string): boolean =>
  !type || effectTableOf(file)?.schemaless.test(type.name) === false;

/** The workspace's own class that a client's values go through, if all that it does with them is plain JSON. */
export function ownJsonCodecOf({ origin }: Client, { index }: Evaluated): { name: string; at: Span } | undefined {
  const { valueSerializer: set } = origin.parts;
  const [codec] = objectsOf(set?.args[0]);
  const decl = codec && classOf(codec, index);
  if (!set || !decl || asksRegistry(decl.methods, index)) return undefined;
  const role = origin.side === 'producer' ? 'toJson' : 'fromJson';
  const rows = effectTableOf(decl.at.file)?.calls.filter((row) => row.role === role) ?? [];
  const isJson = decl.methods
    .map(summaryOf)
    .some(({ calls, mentions }) =>
      rows.some(
        ({ name, on }) =>
          [...calls].some((each) => name.test(each)) && (!on || [...mentions].some((each) => on.test(each))),
      ),
    );
  const at = set.syntax[0]?.value.at ?? set.at;
  return isJson && isContract(origin.typeArgs[1], at.file) ? { name: decl.name, at } : undefined;
}

/** Where a client's settings name a library's serializer for plain JSON. */
export function configuredJsonCodecOf({ settings, origin }: Client): Span | undefined {
  const { plainJson } = settings.profile.checks;
  const setting = plainJson && settings.written.findLast(({ name }) => plainJson.key.test(name))?.definition;
  return setting && plainJson.serializer.test(nameOfValue(setting.value)) ? (setting.at ?? origin.at) : undefined;
}

/** Whether these functions, or others of their classes, ask a registry themselves. */
export const asksRegistry = (fns: readonly FunctionDecl[], index: ProgramIndex): boolean =>
  [...new Set(fns.flatMap((fn) => fn.owner?.methods ?? fn))].some((fn) => {
    const table = effectTableOf(fn.at.file);
    // A text search spares most functions from being lowered.
    const named = index.modules.derive(fn.at, (text) =>
      text.match(/\w+/g)?.filter((name) => table?.registry.test(name)),
    );
    return named?.some((name) => summaryOf(fn).calls.has(name));
  });
