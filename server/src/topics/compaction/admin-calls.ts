import { setupCallSites } from '../../kafka/call-sites';
import { involvedEntriesOf, type Libraries } from '../../kafka/involvement';
import { argumentsOf, contentsOf, fieldsOf, type Labelled } from '../../kafka/effects/contents';
import { functionsUsing, withCallers } from '../../index/callers';
import type { Dialect } from '../../engine/dialect';
import { evaluateEntries } from '../../engine/entries';
import { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call, Extension, Native } from '../../engine/extension';
import type { FunctionDecl } from '../../ir/ir';
import { nodesIn, summaryOf, type IrNode } from '../../ir/walk';
import { anyOf } from '../../engine/library/table';
import type { ProgramIndex } from '../../index/program-index';
import { holdsAny } from '../../index/text-search';
import { literal, Obj, objectsOf, optionsOf, textOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import type { Compaction } from '../summary';
import { isCompacting, mayCompact } from './policy';

/** Topics that code creates as compacted. Every admin client is given a name and a map of settings, in some shape. */

const specifications = ['NewTopic', 'TopicSpecification', 'TopicConfig'];
const creations = ['createTopics', 'createTopic', 'CreateTopics', 'CreateTopic', 'create_topics', 'CreateTopicsAsync'];
const builder = 'TopicBuilder';

const constants: Readonly<Record<string, string | undefined>> = {
  CLEANUP_POLICY_CONFIG: 'cleanup.policy',
  CLEANUP_POLICY_COMPACT: 'compact',
  CLEANUP_POLICY_DELETE: 'delete',
};

const nameLabel = anyOf('[Nn]ame [Tt]opic');
const policyWord = /cleanup.?policy/i;
const CALLER_DEPTH = 2;

/** The values that describe one topic, or several alike. */
interface Request {
  readonly at: Span;
  readonly parts: Labelled[];
  readonly object?: Obj;
  isCompacted?: boolean;
}

const isBuilder = (value: Value | undefined): boolean =>
  value?.kind === 'type' ? value.type.name === builder : objectsOf(value)[0]?.path?.split('.').at(-1) === builder;

class AdminCalls implements Extension {
  readonly requests: Request[] = [];

  constant(path: string, _: Evaluator, at: Span): Value | undefined {
    const text = constants[path.split('.').at(-1) ?? ''];
    return text === undefined ? undefined : literal(text, at);
  }

  construct(object: Obj, call: Call): Value | undefined {
    return specifications.includes(call.name) ? this.begin(call, object) : undefined;
  }

  call(call: Call): Value | undefined {
    if (specifications.includes(call.name) || (call.name === 'name' && isBuilder(call.receiver)))
      return this.begin(call, new Obj({ at: call.at }));
    if (creations.includes(call.name)) this.requests.push({ at: call.at, parts: argumentsOf(call) });
    return undefined;
  }

  /** Every later call on the object, such as `configs` or `compact`, adds to its request. */
  private begin(call: Call, object: Obj): Obj {
    const request: Request = { at: call.at, parts: argumentsOf(call), object };
    const native: Native = {
      call: (next) => {
        request.isCompacted ||= next.name === 'compact';
        request.parts.push(...next.args.map((value) => ({ value, label: 'settings' })));
        return object;
      },
    };
    this.requests.push(request);
    return Object.assign(object, { native });
  }
}

const textsIn = (value: Value): string[] => optionsOf(value).flatMap((option) => textOf(option) ?? []);

function setsCompaction(parts: readonly Labelled[]): boolean {
  const contents = contentsOf(parts);
  return (
    contents.some(({ label = '', value }) => policyWord.test(label) || policyWord.test(textOf(value) ?? '')) &&
    contents.some(({ value }) => isCompacting(textOf(value) ?? ''))
  );
}

/** A topic is named by a field or keyword, or else by the first text among the arguments. */
function compactionsOf({ at, parts: given, object, isCompacted }: Request): Compaction[] {
  const parts = [...given, ...(object ? fieldsOf(object) : [])];
  const name =
    parts.find(({ label }) => label !== undefined && nameLabel.test(label)) ??
    parts.find(({ label, value }) => label === undefined && textsIn(value).length > 0);
  if (name) return isCompacted || setsCompaction(parts) ? textsIn(name.value).map((topic) => ({ topic, at })) : [];
  // A plain object with a `topic` describes a topic of its own, somewhere inside the arguments.
  const holders = contentsOf(given).flatMap(({ label, holder }) => (label === 'topic' ? (holder ?? []) : []));
  return holders.flatMap((holder) => compactionsOf({ at: holder.at ?? at, parts: [], object: holder }));
}

const names = [...specifications, ...creations, builder];

const mayName = holdsAny(names);

/** The word "compact" may stand in a constant or a setting elsewhere, but then this file speaks of the policy. */
const mayCreateCompacted = (text: string): boolean => mayName(text) && (mayCompact.test(text) || policyWord.test(text));

/** Some clients keep their constants in a class with the name of another's specification. */
function makesRequest(fn: FunctionDecl): boolean {
  const { calls, mentions } = summaryOf(fn);
  const isBuilt = (node: IrNode) => node.kind === 'new' && specifications.includes(node.type?.name ?? '');
  return mentions.has(builder) || names.some((name) => calls.has(name)) || nodesIn(fn.body?.()).some(isBuilt);
}

export function compactionsInCode(index: ProgramIndex, dialect: Dialect, libraries: Libraries): Compaction[] {
  const { files, owns } = index.application;
  const likely = files.filter((file) => index.modules.passes(file, mayCreateCompacted));
  const callSites = likely.flatMap((file) => functionsUsing(index, file, names)).filter(makesRequest);
  if (callSites.length === 0) return [];
  const admin = new AdminCalls();
  const ev = new Evaluator(index, dialect, [admin]);
  for (const file of likely) ev.wanted.add(file);
  for (const fn of callSites) ev.callSites.set(fn, 'callSite');
  const setup = setupCallSites(index, files.filter(owns), ev.host.setupCalls);
  for (const { fn } of setup) ev.setupFiles.add(fn.at.file);
  const starts = callSites.map((fn) => ({ fn, depth: CALLER_DEPTH }));
  const entries = withCallers(index, [...setup, ...starts], (file) => ev.wanted.has(file) || ev.setupFiles.has(file));
  // Every project that depends on a library would else evaluate that library's admin calls once more.
  const isLeftToLibraries = callSites.every(({ at }) => libraries.isJudgedElsewhere(at.file));
  if (isLeftToLibraries && involvedEntriesOf(index, starts, entries, libraries).size === 0) return [];
  evaluateEntries(ev, entries, names);
  return admin.requests.flatMap(compactionsOf);
}
