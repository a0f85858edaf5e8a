import { headOf } from '../../kafka/consumer/verdict';
import {
  commitOf,
  isSameScope,
  scopeAround,
  writesDatabase,
  type Scope,
} from '../../kafka/effects/database-transactions';
import { operationsAround, type Operation } from '../../kafka/effects/operations';
import { leadsTo, loopsAround } from '../../kafka/effects/order';
import { relayOf } from '../../kafka/effects/relays';
import { conditionsOn, isInCatch, type Site } from '../../kafka/effects/sites';
import { waitingRows } from '../../kafka/effects/vocabulary';
import type { Send } from '../../kafka/model/events';
import { sendSitesOf } from '../../kafka/producer/deliveries';
import { producersOf } from '../../kafka/producer/producer';
import { effectTableOf } from '../../models/effects';
import { sideBySide } from '../../flow/flow';
import type { FunctionDecl } from '../../ir/ir';
import { nodesHolding } from '../../ir/parents';
import { lastName, nodesIn, summaryOf, type IrNode } from '../../ir/walk';
import type { Intent } from '../../report/intent';
import { contains, spanKey, type Span } from '../../report/span';
import { distinctBy, groupBy } from '../../support/groups';
import { fix, forJudgement, type ApplicationFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';

interface EarlySend {
  readonly site: Site<Send>;
  readonly write: Operation;
  readonly commit: Operation | Scope;
  /** The call that leads to the send, in the function that also writes or commits. */
  readonly at: Span;
}

function earlySendAt({ application }: ApplicationFacts, site: Site<Send>): EarlySend | undefined {
  const operations = operationsAround(site, application);
  const writes = operations.filter((each) => writesDatabase(each) && leadsTo(each.site, site));
  if (writes.length === 0 || isInCatch(site) || site.step.reportsFailure) return undefined;
  // A relay keeps its transaction open on purpose, so that a failed send puts the rows back.
  const relay = relayOf(site, application);
  const isInRelay = site.step.callContext.chain.some(({ fn }) => waitingRows.test(fn?.owner?.name ?? ''));
  if (relay && (relay.isNamed || isInRelay || relay.marks.some(({ write, isFinal }) => isFinal && !write)))
    return undefined;
  for (const write of writes) {
    const commit = commitOf(write, operations, application);
    if (!commit) continue;
    if ('site' in commit ? !leadsTo(site, commit.site) : !isSameScope(commit, scopeAround(site.step))) continue;
    const [, at] = sideBySide('site' in commit ? commit.site.step : write.site.step, site.step);
    return { site, write, commit, at };
  }
  return undefined;
}

/** The statement that does nothing but the call at `at`, and perhaps waits for it. */
const statementAround = (fn: FunctionDecl | undefined, at: Span): IrNode | undefined =>
  nodesHolding(fn, at).findLast(
    (node) => node.kind === 'expression' && node.value.kind !== 'declare' && node.value.kind !== 'assign',
  );

function deferring({ application }: ApplicationFacts, { site, at }: EarlySend, scope: Scope): Intent | undefined {
  const { fn } = site.step.callContext.chain.findLast((link) => link.fn && contains(link.fn.at, at)) ?? {};
  const statement = statementAround(fn, at);
  // In a callback that is a class of its own, `this` would mean that class.
  if (!fn || !statement || fn.isAsync || nodesIn(statement).some(({ kind }) => kind === 'this')) return undefined;
  // A callback would see a later value of a variable that changes, and Java refuses it.
  const { assigns } = summaryOf(fn);
  const names = nodesIn(statement).flatMap((node) => (node.kind === 'name' ? node.name : []));
  const timesAssigned = (name: string) =>
    nodesIn(fn.body?.()).filter(
      (node) =>
        (node.kind === 'assign' && lastName(node.target) === name) ||
        (node.kind === 'declare' && node.value && node.name === name),
    ).length + Number(fn.params.some((param) => param.name === name));
  if (
    names.some((name) => assigns.has(name) && timesAssigned(name) > 1) ||
    loopsAround(site).some(({ step }) => step.callContext.fn === fn)
  )
    return undefined;
  const lines = effectTableOf(at.file)?.phrases.afterCommit?.({
    statement: application.text(statement.at),
    calls: nodesIn(statement).flatMap((node) => (node.kind === 'call' && lastName(node.callee)) || []),
    opener: scope.at.file === at.file ? application.text(headOf(application, scope.at)) : '',
    uses: application.index.modules.module(at.file)?.uses ?? [],
  });
  return lines && { to: 'replaceStatement', at, lines };
}

function sendingAfter(facts: ApplicationFacts, early: EarlySend): Intent | undefined {
  const { site, write, commit, at } = early;
  if (!('site' in commit) && commit.kind !== 'block') return deferring(facts, early, commit);
  const other = 'site' in commit ? commit.site : write.site;
  const isConditional =
    conditionsOn(site, other).length > 0 || loopsAround(site).some((loop) => !loopsAround(other).includes(loop));
  const after = 'site' in commit ? sideBySide(commit.site.step, site.step)[0] : commit.at;
  const isInScope = 'site' in commit || contains(after, at);
  return isConditional || !isInScope ? undefined : { to: 'move', at, after };
}

export const publishBeforeDbCommit: Rule<ApplicationFacts> = {
  id: 'publish-before-db-commit',
  severity: 'warning',
  summary: 'A record is sent while the database write that it announces is not yet committed.',
  remedy: 'Send after the commit, or write the event to an outbox in the same transaction.',
  *check(facts) {
    const all = producersOf(facts.application)
      // Its records stay hidden until its own commit, which Spring makes after the database's.
      .filter((producer) => !producer.isTransactional)
      .flatMap(sendSitesOf)
      .flatMap((site) => earlySendAt(facts, site) ?? []);
    // Sends that wait for one commit have one cause.
    const commitKey = ({ site, commit }: EarlySend) =>
      spanKey('site' in commit ? sideBySide(commit.site.step, site.step)[0] : commit.at);
    const sends = distinctBy(all, ({ at }) => spanKey(at));
    for (const [early, ...others] of groupBy(sends, commitKey).values()) {
      const { site, write, commit, at } = early;
      const [sender, writer] = [site.step.call.name, write.call.name];
      yield {
        at: headOf(facts.application, at),
        message: `${sender} publishes before the write of ${writer} is committed, so a reader can miss the row and a rollback leaves the event; send after the commit.`,
        trace: [
          step(write.site.step, 'the row is written here'),
          step(site.step, 'the event is sent here'),
          'site' in commit
            ? step(commit.site.step, 'the write is committed only here')
            : step({ at: headOf(facts.application, commit.at) }, 'this transaction commits only when it ends'),
          ...others.map((other) =>
            step({ at: headOf(facts.application, other.at) }, 'this is sent before that commit too'),
          ),
        ],
        timeline: [
          `${writer} writes the row, which only its own transaction can see.`,
          `${sender} publishes the event.`,
          'A consumer gets the event, looks for the row and does not find it.',
          'If the transaction then rolls back, the event announces a change that never happened.',
        ],
        // It trades an event that is early for one that can be lost.
        fixes: forJudgement(
          true,
          fix(
            facts,
            'Send after the commit; a failed send no longer rolls the write back',
            others.length > 0 ? undefined : sendingAfter(facts, early),
          ),
        ),
      };
    }
  },
};
