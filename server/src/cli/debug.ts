import { Argument, Command } from 'commander';
import path from 'node:path';
import { consumersOf } from '../analysis/consumers-of';
import { findConfigs, type ConfigLookup } from '../config/find-configs';
import type { Consumer } from '../delivery/consumer/consumer';
import { printConsumerFlow, printConsumerPaths } from '../delivery/consumer/print-consumer';
import { languageOf } from '../languages/languages';
import { ParsedFiles } from '../languages/parsed-files';
import { FlowPrinter } from '../program/print-flow';
import { printFunction } from '../program/print-ir';
import type { Span } from '../report/span';
import { locateWasm } from '../workspace/installation';
import { Lines } from '../workspace/lines';
import { resolvePath } from '../workspace/paths';
import type { Sources } from '../workspace/sources';
import { Workspace } from '../workspace/workspace';
import { parseFileLine, Places, type FileLine } from './places';
import { printable, UsageError } from './terminal';

interface Subject extends FileLine {
  readonly file: string;
  readonly sources: Sources;
  readonly configOf: ConfigLookup;
  readonly places: Places;
  covers(this: void, at: Span): boolean;
}

function subjectOf(where: string): Subject {
  const place = parseFileLine(where);
  if (!place) throw new UsageError(`Give the place as FILE:LINE, not "${where}".`);
  const [file, workingFolder] = [resolvePath(place.name), resolvePath('.')];
  const workspace = new Workspace([workingFolder]);
  const isSource = languageOf(file) && workspace.texts.read(file) !== undefined;
  const sources = isSource && workspace.select([file]).batches[0]?.sources;
  if (!sources) throw new UsageError(`Cannot read "${place.name}" as source code.`);
  const places = new Places(new Lines(sources), workingFolder);
  const configOf = findConfigs(sources.files(), workspace.texts);
  return { ...place, file, sources, configOf, places, covers: (at) => places.covers(at, file, place.line) };
}

/** It needs no evaluation, so it also shows a function in which no consumer is found. */
async function irOf({ file, name, line, sources, covers }: Subject): Promise<string[]> {
  const parsed = new ParsedFiles(sources, locateWasm);
  const language = languageOf(file);
  if (language) await parsed.loadGrammars(language);
  const { types = [], functions = [], main } = parsed.module(file) ?? {};
  const members = types.flatMap(({ methods, fields }) => [
    ...methods,
    ...fields.flatMap(({ getter, setter }) => [getter ?? [], setter ?? []].flat()),
  ]);
  const fn = [...functions, ...members].findLast(({ at }) => covers(at)) ?? main;
  if (!fn) throw new UsageError(`There is no function at ${name}:${line}.`);
  return printFunction(fn);
}

/** Of each consumer that polls at the line, else whose loop holds it, else that has a step there, else in the file. */
const ofConsumers = (print: typeof printConsumerPaths) => async (subject: Subject) => {
  const { file, name, line, sources, configOf, places, covers } = subject;
  const all = await consumersOf(file, sources, configOf, locateWasm);
  const nearestFirst: ((consumer: Consumer) => boolean)[] = [
    ({ loop }) => loop.polls.some(({ at }) => covers(at)),
    ({ head }) => head !== undefined && covers(head.at),
    ({ loop }) =>
      loop.acts.some(({ at, trail }) => covers(at) || trail.chain.some((link) => link.at && covers(link.at))),
    ({ poll }) => poll.at.file === file,
  ];
  const chosen = nearestFirst
    .map((fits) => all.filter(({ consumer }) => fits(consumer)))
    .find((some) => some.length > 0);
  if (!chosen) throw new UsageError(`There is no consumer at ${name}:${line}.`);
  const placeOf = (at: Span) => `${at.file === file ? '' : `${path.posix.basename(at.file)}:`}${places.of(at).line}`;
  return chosen.flatMap(({ consumer, application }) => {
    const callers = consumer.poll.trail.chain.flatMap(({ fn }) => fn?.name || []).join(' > ');
    return [
      `== ${places.label(consumer.poll.at)} ${consumer.mode}${callers && `, in ${callers}`}`,
      ...print(consumer, new FlowPrinter(placeOf), application),
    ];
  });
};

const stages = { ir: irOf, flow: ofConsumers(printConsumerFlow), paths: ofConsumers(printConsumerPaths) };

export const debugCommand = new Command('debug')
  .description("print one of the engine's stages for a consumer; for maintainers, so the output may change")
  .addArgument(new Argument('<stage>').choices(Object.keys(stages)))
  .argument('<place>', 'FILE:LINE')
  .exitOverride()
  .action(async (stage: keyof typeof stages, where: string) => {
    const lines = await stages[stage](subjectOf(where));
    process.stdout.write(`${lines.map(printable).join('\n')}\n`);
  });
