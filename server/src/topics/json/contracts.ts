import type { Evaluated } from '../../kafka/application';
import { classOf, contentsOf, nameOfValue } from '../../kafka/effects/contents';
import { rowsOf } from '../../kafka/effects/notes';
import { configuredJsonCodecOf, ownJsonCodecOf, payloadOf, valueTypeOf } from '../../kafka/effects/payloads';
import { eventSitesOf, isEvent } from '../../kafka/effects/sites';
import { ofKind } from '../../kafka/model/events';
import type { Client } from '../../kafka/model/client';
import type { Call } from '../../engine/extension';
import type { TypeDecl, TypeRef } from '../../ir/ir';
import { summaryOf } from '../../ir/walk';
import { objectsOf } from '../../engine/values';
import type { ProgramIndex } from '../../index/program-index';
import type { Span } from '../../report/span';
import type { ApplicationFacts } from '../../rules/facts';
import { typeBuiltFrom, typeOfResult, typeOfVariable } from '../declared-types';
import type { JsonContract } from '../summary';
import { jsonLibraryOf, setsNaming } from './libraries';
import { modelDumpOf } from './model-dumps';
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
  const [codec] = objectsOf(client.origin.parts.valueSerializer?.args[0]);
  const methods = (codec && classOf(codec, application.index)?.methods) ?? [];
  if (own) return { at: own.at, calls: methods.flatMap((fn) => [...summaryOf(fn).calls]) };
  const at = configuredJsonCodecOf(client);
  return at && { at, calls: [] };
}

/** Python's `json.loads` gives a plain dictionary, and is of no interest to other rules. */
const readsJson = (call: Call, index: ProgramIndex): boolean =>
  rowsOf(call, index).some(({ role }) => role === 'fromJson') ||
  (call.name === 'loads' && /json$/.test(call.module ?? objectsOf(call.receiver)[0]?.module ?? ''));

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

  const written = eventSitesOf(application)
    .filter(isEvent('send'))
    .flatMap((site) => {
      const { client, topic } = site.step;
      const use = { side: 'written', topics: topic === undefined ? [] : [topic], consumers: [] } as const;
      const payload = payloadOf(site, application);
      const dump = modelDumpOf(site, payload, index);
      if (dump) return contract(dump.decl, dump, use);
      const { toJson } = payload ?? {};
      const decl =
        (payload && classOf(payload.object, index)) ??
        (toJson && resolve(typeOfVariable(toJson.site.step, toJson.call.syntax[0]?.value), toJson.call.at)) ??
        resolve(client.origin.typeArgs[1], client.origin.at);
      const conversion = toJson ? by(toJson.call) : serializerOf(client, application);
      return contract(decl, conversion, use);
    });
  const read = consumers.flatMap((consumer) => {
    const { client, topics, poll, run } = consumer;
    const use = { side: 'read', topics, consumers: [poll.at] } as const;
    const parsed = ofKind([...run.seen.reached], 'parse')
      .filter(({ call, taint }) => !taint.isOutcome && readsJson(call, index))
      .flatMap((parse) => {
        const { call } = parse;
        const named = [...call.args, call.receiver].find((it) => it?.kind === 'type');
        const target = objectsOf(call.args[1]).map((object) => classOf(object, index))[0];
        const stated = () =>
          call.typeArgs[0] ??
          typeOfVariable(parse, call.syntax[1]?.value) ??
          typeOfResult(parse, call.at) ??
          typeBuiltFrom(parse, call.at);
        return contract(named?.decl ?? target ?? resolve(stated(), call.at), by(call), use);
      });
    return [parsed, contract(resolve(valueTypeOf(consumer), poll.at), serializerOf(client, application), use)].flat();
  });
  return [...written, ...read];
}
