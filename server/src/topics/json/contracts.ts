import type { Evaluated } from '../../delivery/application';
import { classOf, contentsOf, nameOfValue } from '../../delivery/effects/contents';
import { rowsOf } from '../../delivery/effects/notes';
import { configuredJsonCodecOf, ownJsonCodecOf, payloadOf, valueTypeOf } from '../../delivery/effects/payloads';
import { actSitesOf, isAct } from '../../delivery/effects/sites';
import { ofKind } from '../../delivery/model/acts';
import type { Client } from '../../delivery/model/client';
import type { Call } from '../../program/extension';
import type { TypeDecl, TypeRef } from '../../program/ir';
import { summaryOf } from '../../program/ir-walk';
import { objectsOf } from '../../program/values';
import type { Span } from '../../report/span';
import type { ApplicationFacts } from '../../rules/facts';
import type { JsonContract } from '../summary';
import { jsonLibraryOf, setsNaming } from './libraries';
import { shapeOf, spellingIn, type Spelling } from './shapes';

/** One way in which a class becomes JSON, or is made from it. */
interface Conversion {
  readonly at: Span;
  /** The library calls that do it. */
  readonly calls: readonly string[];
  readonly call?: Call;
}

/** The serializer that turns all of a client's values into plain JSON, if it has one. */
function serializerOf(client: Client, application: Evaluated): Conversion | undefined {
  const own = ownJsonCodecOf(client, application);
  const [codec] = objectsOf(client.blueprint.parts.valueSerializer?.args[0]);
  const methods = (codec && classOf(codec, application.index)?.methods) ?? [];
  if (own) return { at: own.at, calls: methods.flatMap((fn) => [...summaryOf(fn).calls]) };
  const at = configuredJsonCodecOf(client);
  return at && { at, calls: [] };
}

const maySetNaming = (text: string): boolean => setsNaming.test(text);

/** A policy in the call's own options decides. One that is set anywhere else may or may not apply. */
function spellingOf({ call }: Conversion, { index }: Evaluated): Spelling {
  const options = contentsOf((call?.args.slice(1) ?? []).map((value) => ({ value })));
  const stated = spellingIn(options.map(({ value }) => nameOfValue(value).split('.').at(-1) ?? ''));
  if (stated) return stated;
  const isSelfContained = call?.receiver?.kind === 'type' || objectsOf(call?.receiver)[0]?.path !== undefined;
  if (isSelfContained && call?.args.length === 1 && !call.name.endsWith('Object')) return 'asWritten';
  const { files, settingsFiles } = index.application;
  const mayBeSet =
    files.some((file) => index.modules.passes(file, maySetNaming)) ||
    settingsFiles.some((file) => maySetNaming(index.modules.text(file)));
  return mayBeSet ? 'unseen' : 'asWritten';
}

/** The classes that an application's records are written from, or read into, with no registry in between. */
export function contractsOf({ application, consumers }: ApplicationFacts): JsonContract[] {
  const { index } = application;
  const contract = (
    decl: TypeDecl | undefined,
    conversion: Conversion | undefined,
    use: Omit<JsonContract, 'shape' | 'at'>,
  ) => {
    const library = decl && conversion && jsonLibraryOf(decl.at.file, conversion.calls);
    const shape = library && shapeOf(decl, { library, index, spelling: spellingOf(conversion, application) });
    return shape ? { ...use, at: conversion.at, shape } : [];
  };
  const resolve = (type: TypeRef | undefined, { file }: Span) => type && index.resolve(type, file);
  const by = (call: Call): Conversion => ({ at: call.at, calls: [call.name], call });

  const written = actSitesOf(application)
    .filter(isAct('send'))
    .flatMap((site) => {
      const { client, topic } = site.step;
      const payload = payloadOf(site, application);
      const decl =
        (payload && classOf(payload.object, index)) ?? resolve(client.blueprint.typeArgs[1], client.blueprint.at);
      const conversion = payload?.toJson ? by(payload.toJson.call) : serializerOf(client, application);
      return contract(decl, conversion, { side: 'written', topics: topic === undefined ? [] : [topic], consumers: [] });
    });
  const read = consumers.flatMap((consumer) => {
    const { client, topics, poll, run } = consumer;
    const use = { side: 'read', topics, consumers: [poll.at] } as const;
    const parsed = ofKind([...run.seen.reached], 'parse')
      .filter(({ call, taint }) => !taint.isOutcome && rowsOf(call, index).some(({ role }) => role === 'fromJson'))
      .flatMap(({ call }) => {
        const named = call.args.find((arg) => arg.kind === 'type');
        return contract(named?.decl ?? resolve(call.typeArgs[0], call.at), by(call), use);
      });
    return [parsed, contract(resolve(valueTypeOf(consumer), poll.at), serializerOf(client, application), use)].flat();
  });
  return [...written, ...read];
}
