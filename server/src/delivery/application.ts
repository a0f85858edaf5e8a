import { mayUseKafka } from '../clients/markers';
import type { ClientProfile } from '../clients/profile';
import { withCallers } from '../program/callers';
import type { Dialect } from '../program/dialect';
import { evaluateEntries, type Strand } from '../program/entries';
import { Evaluator } from '../program/evaluate/evaluator';
import type { Extension } from '../program/extension';
import type { FailureTable } from '../program/failures';
import { actsIn, type Act } from '../program/flow';
import { answerCalls } from '../program/library/answers';
import { makeResult } from '../program/library/results';
import { raiseForStatus } from '../program/library/statuses';
import { policyCalls } from '../program/policies/policies';
import type { FunctionDecl } from '../program/ir';
import type { ProgramIndex } from '../program/program-index';
import { holdsAny } from '../program/text-search';
import type { Obj } from '../program/values';
import type { Span } from '../report/span';
import { groupBy } from '../support/groups';
import { perObject } from '../support/memo';
import { clientAnchors, mayUseClient, setupAnchors, startingNames } from './anchors';
import { exemptBestEffort } from './best-effort';
import { effectNotes } from './effects/notes';
import { involvementOf } from './involvement';
import { isClientAct, type ClientAct } from './model/acts';
import type { Client } from './model/client';
import { ClientModel } from './model/client-model';

/** What an evaluation took, by which the next one can be cut down. */
export interface Effort {
  readonly expressions: number;
  readonly functions: number;
  /** The files from whose Kafka code it started. */
  readonly starts: readonly string[];
  /** The types of which the set-up code gave an object. */
  readonly suppliedTypes: readonly string[];
}

/** One application, evaluated from every entry point that leads to a Kafka client. */
export interface Evaluated {
  readonly index: ProgramIndex;
  readonly strands: readonly Strand[];
  readonly acts: readonly Act[];
  readonly clientActs: readonly ClientAct[];
  readonly actsOf: ReadonlyMap<Client, readonly ClientAct[]>;
  /** Every config object, also those that no client is seen to use. */
  readonly configs: readonly { readonly profile: ClientProfile; readonly config: Obj }[];
  readonly failures: FailureTable;
  readonly isCommand: Dialect['isCommand'];
  readonly effort: Effort;
  /** The source text, whole; and on one line and cut short, for a message. */
  text(at: Span): string;
  quote(at: Span): string;
}

/** Where evaluation starts, if not everywhere. */
export interface Part {
  readonly files: ReadonlySet<string>;
  /** Whether also at the code that registers services in other files. */
  readonly needsSetup: boolean;
}

interface EvaluationOptions {
  readonly part?: Part;
  readonly extensions?: readonly Extension[];
  /** Whether a library's file is analysed with the library itself, in the same run. */
  readonly isJudgedAtHome?: (file: string) => boolean | undefined;
  readonly isBuildFile?: (file: string) => boolean;
}

const entryFile = /(?:main|program|index|app)\.\w+$/i;

/** One test for each list, so that its answers are remembered across applications. */
const setupTestOf = perObject(holdsAny);

/** Where more files than this mention Kafka, the word says nothing about which of them use a client. */
const MAX_WANTED_FILES = 60;

/** Undefined where the application has no Kafka code, or no part in that of its libraries. */
export function evaluateApplication(
  index: ProgramIndex,
  dialect: Dialect,
  profiles: readonly ClientProfile[],
  { part, extensions = [], isJudgedAtHome, isBuildFile }: EvaluationOptions = {},
): Evaluated | undefined {
  const { files } = index.application;
  const marked = files.filter((file) => index.modules.passes(file, mayUseKafka));
  const checked = marked.filter((file) => index.application.checks?.(file) ?? true);
  if (!profiles.some((profile) => mayUseClient(index, marked, profile))) return undefined;
  const anchors = profiles.flatMap((profile) => clientAnchors(index, checked, profile));
  if (anchors.length === 0) return undefined;

  const models = profiles.map((profile) => new ClientModel(profile));
  const ev = new Evaluator(index, dialect, [
    ...profiles.flatMap((profile) => profile.extension?.() ?? []),
    ...models,
    effectNotes,
    policyCalls,
    answerCalls,
    { call: (call, evaluator) => raiseForStatus(evaluator, call) ?? makeResult(call) },
    ...extensions,
  ]);
  const { owns, isOfTests } = index.application;
  const anchorFiles = new Set(anchors.map(({ fn }) => fn.at.file));
  // A referenced library may be a whole framework that only mentions Kafka here and there.
  const isAboutKafka = (file: string) =>
    owns(file) || anchorFiles.has(file) || mayUseKafka(file.split('/').slice(-3).join('/'));
  const { setupCalls } = ev.host;
  const setupFiles =
    setupCalls.length > 0 ? files.filter((file) => index.modules.passes(file, setupTestOf(setupCalls))) : [];
  const mentioning = marked.filter(isAboutKafka);
  for (const file of mentioning.length > MAX_WANTED_FILES ? anchorFiles : mentioning) ev.wanted.add(file);
  for (const file of setupFiles) ev.setupFiles.add(file);
  for (const { fn, isMinor } of anchors)
    if (!isMinor || !ev.anchors.has(fn)) ev.anchors.set(fn, isMinor ? 'anchor' : 'polling');
  const isNear = (file: string) =>
    ev.wanted.has(file) || (owns(file) && (ev.setupFiles.has(file) || entryFile.test(file)));
  // Each test builds a host of its own, so the others' registrations say nothing.
  const maySetUp = (file: string) => isAboutKafka(file) && (!isOfTests || ev.wanted.has(file));
  const isInPart = (file: string) => part?.files.has(file) ?? true;
  const setup = setupFiles.filter((file) => maySetUp(file) && (isInPart(file) || part?.needsSetup));
  const setupStarts = setupAnchors(index, setup, setupCalls);
  const starts = [...setupStarts, ...anchors.filter(({ fn }) => isInPart(fn.at.file))];
  const entries = withCallers(index, starts, isNear);
  const isLeftToLibraries = [...anchorFiles].every((file) => owns(file) || isJudgedAtHome?.(file));
  const involvement = isLeftToLibraries ? involvementOf(index, anchors, entries.functions, isBuildFile) : 'full';
  if (involvement === 'none') return undefined;
  // A library's class that nothing here builds would only run as it does in that library's own analysis.
  const setsUp = new Set(setupStarts.map(({ fn }) => fn));
  const isIdle = (fn: FunctionDecl) => involvement === 'calls' && !owns(fn.at.file) && !setsUp.has(fn);
  const strands = evaluateEntries(ev, { ...entries, isIdle }, profiles.flatMap(startingNames));

  const acts = strands.flatMap((strand) => actsIn(strand.flow));
  exemptBestEffort(acts, ev.entered, index.modules);
  const clientActs = acts.filter(isClientAct);
  const actsOf = groupBy(clientActs, (act) => act.client);
  return {
    index,
    strands,
    acts,
    clientActs,
    actsOf,
    configs: models.flatMap(({ profile, configs }) => [...configs].map((config) => ({ profile, config }))),
    failures: [...profiles.flatMap((profile) => profile.failures), ...dialect.failures],
    isCommand: dialect.isCommand,
    effort: {
      expressions: ev.budget.spent,
      functions: ev.entered.size,
      starts: [...anchorFiles],
      suppliedTypes: ev.host.suppliedTypes?.() ?? [],
    },
    text: (at) => index.source(at),
    quote: (at) => ev.quote(at),
  };
}
