import { mayUseKafka } from './clients/markers';
import type { ClientProfile } from './clients/profile';
import { withCallers } from '../index/callers';
import type { Dialect } from '../engine/dialect';
import { evaluateEntries, type EntryFlow } from '../engine/entries';
import { Evaluator } from '../engine/evaluate/evaluator';
import type { Extension } from '../engine/extension';
import type { FailureTable } from '../engine/failures';
import { eventsIn, type FlowEvent } from '../flow/flow';
import { answerCalls } from '../engine/library/answers';
import { makeResult } from '../engine/library/results';
import { raiseForStatus } from '../engine/library/statuses';
import { policyCalls } from '../engine/policies/policies';
import type { FunctionDecl } from '../ir/ir';
import type { ProgramIndex } from '../index/program-index';
import { holdsAny } from '../index/text-search';
import type { Obj } from '../engine/values';
import type { Span } from '../report/span';
import { groupBy } from '../support/groups';
import { memoizeWeak } from '../support/memo';
import { clientCallSites, mayUseClient, setupCallSites, startingNames } from './call-sites';
import { exemptBestEffort } from './best-effort';
import { exemptBookmarks } from './bookmarks';
import { effectNotes } from './effects/notes';
import { involvedEntriesOf, type Libraries } from './involvement';
import { isClientEvent, type ClientEvent } from './model/events';
import type { Client } from './model/client';
import { ClientModel } from './model/client-model';

/** One application, evaluated from every entry point that leads to a Kafka client. */
export interface Evaluated {
  readonly index: ProgramIndex;
  readonly entryFlows: readonly EntryFlow[];
  readonly events: readonly FlowEvent[];
  readonly clientEvents: readonly ClientEvent[];
  readonly eventsOf: ReadonlyMap<Client, readonly ClientEvent[]>;
  /** Every config object, also those that no client is seen to use. */
  readonly configs: readonly { readonly profile: ClientProfile; readonly config: Obj }[];
  readonly failures: FailureTable;
  readonly isCommand: Dialect['isCommand'];
  /** The source text, whole; and on one line and cut short, for a message. */
  text(at: Span): string;
  quote(at: Span): string;
}

interface EvaluationOptions {
  readonly extensions?: readonly Extension[];
  readonly libraries?: Libraries;
}

const entryFile = /(?:main|program|index|app)\.\w+$/i;

/** One test for each list, so that its answers are remembered across applications. */
const setupTestOf = memoizeWeak(holdsAny);

/** Where more files than this mention Kafka, the word says nothing about which of them use a client. */
const MAX_WANTED_FILES = 60;

/** Undefined where the application has no Kafka code, or no part in that of its libraries. */
export function evaluateApplication(
  index: ProgramIndex,
  dialect: Dialect,
  known: readonly ClientProfile[],
  { extensions = [], libraries }: EvaluationOptions = {},
): Evaluated | undefined {
  const { files } = index.application;
  const profiles = known.filter((profile) => profile.isUsedIn?.(index) ?? true);
  const marked = files.filter((file) => index.modules.passes(file, mayUseKafka));
  const checked = marked.filter((file) => index.application.checks?.(file) ?? true);
  if (!profiles.some((profile) => profile.isUsedIn !== undefined || mayUseClient(index, marked, profile)))
    return undefined;
  const callSites = profiles.flatMap((profile) => clientCallSites(index, checked, profile));
  if (callSites.length === 0) return undefined;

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
  const callSiteFiles = new Set(callSites.map(({ fn }) => fn.at.file));
  // A referenced library may be a whole framework that only mentions Kafka here and there.
  const isAboutKafka = (file: string) =>
    owns(file) || callSiteFiles.has(file) || mayUseKafka(file.split('/').slice(-3).join('/'));
  const { setupCalls } = ev.host;
  const setupFiles =
    setupCalls.length > 0 ? files.filter((file) => index.modules.passes(file, setupTestOf(setupCalls))) : [];
  const mentioning = marked.filter(isAboutKafka);
  for (const file of mentioning.length > MAX_WANTED_FILES ? callSiteFiles : mentioning) ev.wanted.add(file);
  for (const file of setupFiles) ev.setupFiles.add(file);
  for (const { fn, isMinor } of callSites)
    if (!isMinor || !ev.callSites.has(fn)) ev.callSites.set(fn, isMinor ? 'callSite' : 'polling');
  const isNear = (file: string) =>
    ev.wanted.has(file) || (owns(file) && (ev.setupFiles.has(file) || entryFile.test(file)));
  // Each test builds a host of its own, so the others' registrations say nothing.
  const maySetUp = (file: string) => isAboutKafka(file) && (!isOfTests || ev.wanted.has(file));
  const setup = setupFiles.filter(maySetUp);
  const setupStarts = setupCallSites(index, setup, setupCalls);
  const starts = [...new Set([...setupStarts, ...callSites.filter(({ isSetup }) => isSetup), ...callSites])];
  const entries = withCallers(index, starts, isNear);
  const involved = libraries && involvedEntriesOf(index, callSites, entries, libraries);
  if (involved?.size === 0) return undefined;
  const setsUp = new Set([...setupStarts, ...callSites.filter(({ isSetup }) => isSetup)].map(({ fn }) => fn));
  const isIdle = (fn: FunctionDecl) => involved !== undefined && !involved.has(fn) && !setsUp.has(fn);
  const entryFlows = evaluateEntries(ev, { ...entries, isIdle }, profiles.flatMap(startingNames));

  const events = entryFlows.flatMap((entryFlow) => eventsIn(entryFlow.flow));
  exemptBestEffort(events, ev.entered, index.modules);
  exemptBookmarks(events);
  const clientEvents = events.filter(isClientEvent);
  const eventsOf = groupBy(clientEvents, (event) => event.client);
  return {
    index,
    entryFlows,
    events,
    clientEvents,
    eventsOf,
    configs: models.flatMap(({ profile, configs }) => [...configs].map((config) => ({ profile, config }))),
    failures: [...profiles.flatMap((profile) => profile.failures), ...dialect.failures],
    isCommand: dialect.isCommand,
    text: (at) => index.source(at),
    quote: (at) => ev.quote(at),
  };
}
