import { namesOfCall, type CallName } from '../engine/call-names';
import type { Call, Extension } from '../engine/extension';
import { writingVerbs } from '../engine/library/table';
import type { ProgramIndex } from '../index/program-index';
import type { DeclaredCall } from '../report/declared-call';
import { getOrInsert } from '../support/memo';
import { patternOf } from '../support/patterns';

/** Matches `calls` in `.oncewise.json` against the calls into outside code. */

const platformNamespace = /^(?:System|Microsoft|javax?|jakarta|kotlinx?)(?:\.|$)/;
const sendingVerbs = /^(?:send|write|append|add|set|upload|flush|commit|remove)/i;

const globOf = (pattern: string) => pattern.split('*').map(patternOf).join('.*');

interface Matcher extends DeclaredCall {
  /** Against a whole name, from which the pattern may leave leading parts out. */
  readonly whole: RegExp;
  /** Against `Retry.RunAsync`, for the pattern `Acme.Retry.RunAsync` or `Acme.Retry.*`, but not for `Acme.*`. */
  readonly tail: RegExp;
}

function compile(declared: DeclaredCall): Matcher {
  const parts = declared.match.split('.');
  const tails = parts.slice(0, -1).flatMap((part, place) => (/^\*/.test(part) ? [] : parts.slice(place).join('.')));
  return {
    ...declared,
    whole: new RegExp(`(?:^|[./])${globOf(declared.match)}$`),
    tail: new RegExp(`^(?:${[...tails.map(globOf), '(?!)'].join('|')})$`),
  };
}

/** The namespaces that a file opens, other than the platform's, a Kafka client's and the workspace's own. */
function outsideNamespaces(file: string, index: ProgramIndex, clients: ReadonlySet<string>): string[] {
  const { uses = [], types = [] } = index.modules.module(file) ?? {};
  const isOwn = (namespace: string) => types.some((type) => `${type.namespace}.`.startsWith(`${namespace}.`));
  const isOfClient = (namespace: string) => [...clients].some((each) => `${namespace}.`.startsWith(`${each}.`));
  return uses.filter((namespace) => !platformNamespace.test(namespace) && !isOfClient(namespace) && !isOwn(namespace));
}

function fits({ whole, tail }: Matcher, { text, isQualified }: CallName, call: Call, opened: () => string[]): boolean {
  if (whole.test(text) || isQualified) return whole.test(text);
  if (tail.test(text)) return true;
  // After `using Acme.Telemetry`, `tracker.Count(order)` fits `Acme.Telemetry.*` only if no other `using` could hold its
  // type. The platform's types are not known by name, so a call that sounds like a write is left alone.
  const namespaces = writingVerbs.test(call.name) || sendingVerbs.test(call.name) ? [] : opened();
  return namespaces.length > 0 && namespaces.every((namespace) => whole.test(`${namespace}.${text}`));
}

/** The configuration of the file in which a call is written applies to it, and of its entries the last that fits. */
export function declaredCalls(
  entriesOf: (file: string) => readonly DeclaredCall[],
  clients: ReadonlySet<string>,
): Extension {
  const matchers = new Map<string, Matcher[]>();
  return {
    behaviourOf(call, { index }) {
      const { file } = call.at;
      const entries = getOrInsert(matchers, file, () => entriesOf(file).map(compile));
      if (entries.length === 0 || call.declared?.body) return undefined;
      const names = namesOfCall(call, index);
      const opened = () => outsideNamespaces(file, index, clients);
      return entries.findLast((entry) => names.some((name) => fits(entry, name, call, opened)))?.does;
    },
  };
}
