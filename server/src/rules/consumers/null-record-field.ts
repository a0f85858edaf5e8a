import type { Consumer } from '../../kafka/consumer/consumer';
import { headOf } from '../../kafka/consumer/verdict';
import { nullFieldsOf, unguardedUsesOf, type UnguardedUse } from '../../kafka/effects/null-fields';
import { eventSitesOf, isEvent } from '../../kafka/effects/sites';
import { ofKind } from '../../kafka/model/events';
import type { Field } from '../../kafka/model/field-reads';
import { effectTableOf } from '../../models/effects';
import { ancestorsOf, parentOf } from '../../ir/parents';
import { lastName } from '../../ir/walk';
import type { Fix } from '../../report/finding';
import type { Span } from '../../report/span';
import { fix, forJudgement, type ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';

/** Why a null is sure to come. */
interface Evidence {
  readonly reason: string;
  readonly note: string;
  readonly at?: Span;
}

const missing: Record<Field, string> = { key: 'a record with no key', value: 'a tombstone' };

function evidenceFor(field: Field, { application, consumer, neighbours }: ConsumerFacts): Evidence | undefined {
  const sends = eventSitesOf(application).filter(isEvent('send'));
  for (const topic of consumer.topics) {
    const own = sends.find((site) => site.step.topic === topic && nullFieldsOf(site).includes(field))?.step;
    const write = own ?? neighbours[field === 'key' ? 'nullKeyWrite' : 'nullValueWrite'](topic);
    if (write)
      return { reason: `${topic} can get ${missing[field]}`, note: `${missing[field]} is sent here`, at: write.at };
    // A compacted topic refuses a record with no key, and deletes by one with no value.
    const compaction = field === 'value' ? neighbours.compaction(topic) : undefined;
    if (compaction)
      return {
        reason: `${topic} is compacted and can hold a tombstone`,
        note: 'the topic is compacted here',
        at: compaction.at,
      };
  }
  return undefined;
}

/** Calls that give text, in whose place a null still compiles. */
const givesText = /^(?:to_?string|decode|trim|strip|(?:to)?(?:upper|lower)(?:case|invariant)?)$/i;

/** A record with no key still has its work to be done, so the null is passed on. */
function passingOn(facts: ConsumerFacts, { fn, operand, user }: UnguardedUse): Fix[] {
  const { application } = facts;
  const call = parentOf(fn, user);
  if (call?.kind !== 'call' || call.callee !== user || !givesText.test(lastName(user) ?? '')) return [];
  const next = parentOf(fn, call)?.kind;
  const rest = application.text({ ...call.at, start: operand.at.end });
  if (next === 'member' || next === 'index' || !rest.startsWith('.')) return [];
  const text = effectTableOf(fn.at.file)?.nulls?.passOn?.(application.text(operand.at), rest);
  return fix(
    facts,
    'Pass a missing key on as null',
    text ? { to: 'replace', at: call.at, text, isVerbatim: true } : undefined,
  );
}

/** How the code at a use goes on to the next record. */
function jumpAt({ poll, loop }: Consumer, { fn, operand }: UnguardedUse): 'continue' | 'return' | undefined {
  const around = ancestorsOf(fn, operand);
  // A jump would leave a transaction open.
  if (around.some(({ kind }) => kind === 'function') || ofKind(loop.events, 'transaction').length > 0) return undefined;
  const isInLoop = around.some((node) => node.kind === 'loop' || (node.kind === 'each' && !node.isOnce));
  if (!poll.behaviour) return isInLoop && fn === poll.callContext.fn ? 'continue' : undefined;
  const isHandler = loop.events.some(({ callContext }) => callContext.chain[poll.callContext.chain.length]?.fn === fn);
  // A record that its handler leaves unacknowledged may come again, or hold the others back.
  if (!isHandler || poll.behaviour.acknowledges === 'never') return undefined;
  if (poll.isBatch) return isInLoop ? 'continue' : undefined;
  return /^(?:void|Promise|)$/.test(fn.returns?.name ?? '') ? 'return' : undefined;
}

function skipping(facts: ConsumerFacts, use: UnguardedUse): Fix[] {
  const { at } = use.operand;
  const jump = jumpAt(facts.consumer, use);
  const lines = jump && effectTableOf(at.file)?.nulls?.skip(facts.application.text(at), jump);
  return fix(facts, 'Skip tombstones, which ignores deletions', lines && { to: 'insertBefore', at, lines });
}

export const nullRecordField: Rule<ConsumerFacts> = {
  id: 'null-record-field',
  severity: 'hint',
  summary: 'A record’s key or value is used with no check for null.',
  remedy: 'Guard it, and decide what a record with no key, or a tombstone, means.',
  *check(facts) {
    const { application, consumer } = facts;
    for (const field of ['key', 'value'] as const) {
      const uses = unguardedUsesOf(consumer, field, application);
      const evidence = uses.length > 0 ? evidenceFor(field, facts) : undefined;
      // Nearly every consumer gives its values to a parser, which is worth a word only where a null will come.
      const [use, ...others] = uses.filter(({ isArgument }) => evidence !== undefined || !isArgument);
      if (!use) continue;
      const call = parentOf(use.fn, use.user);
      const user = application.quote(call?.kind === 'call' && call.callee === use.user ? call.at : use.user.at);
      yield {
        at: headOf(application, use.user.at),
        severity: evidence ? 'warning' : 'hint',
        message: evidence
          ? `The topic ${evidence.reason}, on which ${user} fails because the ${field} is null; check for null first.`
          : `On ${missing[field]}, ${user} fails because the ${field} is null; check for null first.`,
        trace: [
          ...(evidence?.at ? [step({ at: evidence.at }, evidence.note)] : []),
          ...others.map((other) => step(other.user, 'it is used with no check here too')),
        ],
        timeline: [
          `Record 41 is ${missing[field]}.`,
          'Its handling fails, and fails again on every retry.',
          'It blocks its partition, or is skipped.',
        ],
        // What such a record means is the owner's to say.
        fixes: forJudgement(
          true,
          field === 'value' ? skipping(facts, use) : others.length > 0 ? [] : passingOn(facts, use),
        ),
      };
    }
  },
};
