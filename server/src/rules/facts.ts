import type { Evaluated } from '../kafka/application';
import type { Consumer } from '../kafka/consumer/consumer';
import type { DeclaredMode } from '../kafka/declared-mode';
import type { Intent, Printer } from '../report/intent';
import { narrowed } from '../report/edits';
import type { Fix } from '../report/finding';
import { spanKey, type Edit } from '../report/span';
import { distinctBy } from '../support/groups';
import type { Neighbours } from '../topics/neighbours';
import type { Rule } from './rule';

/** What a rule about a whole application is given. */
export interface ApplicationFacts {
  readonly application: Evaluated;
  readonly consumers: readonly Consumer[];
  readonly neighbours: Neighbours;
  readonly print: Printer;
}

/** What a rule about one consumer is given. */
export interface ConsumerFacts extends ApplicationFacts {
  readonly consumer: Consumer;
  readonly declared?: DeclaredMode;
}

export interface RuleSet {
  readonly consumer: readonly Rule<ConsumerFacts>[];
  readonly application: readonly Rule<ApplicationFacts>[];
}

/** An unsafe fix, or none if any of its parts is missing or cannot be printed. */
export function fix(
  facts: ApplicationFacts,
  title: string,
  ...parts: (readonly Intent[] | Intent | undefined)[]
): Fix[] {
  return fixOfEdits(
    facts,
    title,
    parts.includes(undefined) ? undefined : facts.print(parts.flatMap((part) => part ?? [])),
  );
}

export function fixOfEdits({ application }: ApplicationFacts, title: string, given: readonly Edit[] = []): Fix[] {
  // Two parts may need the same import.
  const edits = distinctBy(given, (edit) => `${spanKey(edit)} ${edit.newText}`)
    .sort((a, b) => a.start - b.start)
    .flatMap((edit) => narrowed(edit, application.text(edit)));
  return edits.length > 0 ? [{ title, edits }] : [];
}

/** The same for a fix that only removes the fault. */
export const safeFix: typeof fix = (...given) => fix(...given).map((each) => ({ ...each, kind: 'repair' }));

/** The same for an edit that changes no behaviour, and states that the fault is meant. */
export const acceptance: typeof fix = (...given) => fix(...given).map((each) => ({ ...each, kind: 'acceptance' }));

/** Leaves fixes to a person, if `isNeeded`. */
export const forJudgement = (isNeeded: boolean, fixes: Fix[]): Fix[] =>
  isNeeded ? fixes.map((each) => ({ ...each, kind: each.kind === 'acceptance' ? each.kind : 'judgement' })) : fixes;
