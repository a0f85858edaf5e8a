import type { ConfigLookup } from '../config/find-configs';
import { Consumer } from '../kafka/consumer/consumer';
import { findLoops } from '../kafka/consumer/loops';
import { printConsumerFlow, printConsumerPaths } from '../kafka/consumer/print-consumer';
import { languageOf } from '../frontends/languages';
import { ParsedFiles } from '../frontends/parsed-files';
import { FlowPrinter } from '../flow/print';
import { printFunction } from '../ir/print';
import { CodeQueries } from './code/code-queries';
import type { Span } from '../report/span';
import type { Sources } from '../workspace/sources';
import { JobFinder } from './code/job-finder';
import { evaluationOf } from './code/evaluate-job';

/** The engine's stages as text, for `oncewise debug`. Each gives no line where there is nothing to show. */

/** The line that is asked about. */
export interface Subject {
  readonly file: string;
  readonly sources: Sources;
  readonly configOf: ConfigLookup;
  locateWasm(this: void, modulePath: string): string;
  covers(this: void, at: Span): boolean;
  placeOf(this: void, at: Span): string;
}

/** It needs no evaluation, so it also shows a function in which no consumer is found. */
async function irOf({ file, sources, locateWasm, covers }: Subject): Promise<string[]> {
  const parsed = new ParsedFiles(sources, locateWasm);
  const language = languageOf(file);
  if (language) await parsed.loadGrammars(language);
  const { types = [], functions = [], main } = parsed.module(file) ?? {};
  const members = types.flatMap(({ methods, fields }) => [
    ...methods,
    ...fields.flatMap(({ getter, setter }) => [getter ?? [], setter ?? []].flat()),
  ]);
  const fn = [...functions, ...members].findLast(({ at }) => covers(at)) ?? main;
  return fn ? printFunction(fn) : [];
}

/** Every consumer of every application that the file belongs to, before any rule runs and before instances are merged. */
async function consumersAround({ file, sources, locateWasm, configOf }: Subject) {
  const parsed = new ParsedFiles(sources, locateWasm);
  const options = {
    assumedSettings: (each: string) => configOf(each).assumedSettings(each),
    declaredCalls: (each: string) => configOf(each).calls,
    declaredHandlers: (each: string) => configOf(each).handlers,
    topics: {},
  };
  const jobs = await new JobFinder(sources, parsed, new CodeQueries(sources, parsed)).jobsFor([file], options);
  return jobs
    .flatMap((job) => evaluationOf(job, parsed, options) ?? [])
    .flatMap((application) =>
      findLoops(application).map((loop) => ({ consumer: new Consumer(loop, application), application })),
    );
}

/** Of each consumer that polls at the line, else whose loop holds it, else that has a step there, else in the file. */
const ofConsumers = (print: typeof printConsumerPaths) => async (subject: Subject) => {
  const { file, covers, placeOf } = subject;
  const all = await consumersAround(subject);
  const nearestFirst: ((consumer: Consumer) => boolean)[] = [
    ({ loop }) => loop.polls.some(({ at }) => covers(at)),
    ({ head }) => head !== undefined && covers(head.at),
    ({ loop }) =>
      loop.events.some(
        ({ at, callContext }) => covers(at) || callContext.chain.some((link) => link.at && covers(link.at)),
      ),
    ({ poll }) => poll.at.file === file,
  ];
  const chosen = nearestFirst
    .map((fits) => all.filter(({ consumer }) => fits(consumer)))
    .find((some) => some.length > 0);
  return (chosen ?? []).flatMap(({ consumer, application }) => {
    const callers = consumer.poll.callContext.chain.flatMap(({ fn }) => fn?.name || []).join(' > ');
    return [
      `== ${consumer.mode} @${placeOf(consumer.poll.at)}${callers && `, in ${callers}`}`,
      ...print(consumer, new FlowPrinter(placeOf), application),
    ];
  });
};

export const stages = { ir: irOf, flow: ofConsumers(printConsumerFlow), paths: ofConsumers(printConsumerPaths) };
