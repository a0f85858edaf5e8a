import type { Client } from '../../kafka/model/client';
import { ofKind } from '../../kafka/model/events';
import type { Advice } from '../../kafka/model/hosted/behaviour';
import type { Finding } from '../../report/finding';
import type { Span } from '../../report/span';
import { fix, forJudgement, type ApplicationFacts, type ConsumerFacts } from '../facts';
import { moveAfterWork } from '../fixes/after-work';
import { setSetting } from '../fixes/set-setting';

/** Where a fault lies in a framework's set-up, its description has the words and the fixes. */

export function adviceFor(
  facts: ApplicationFacts | ConsumerFacts,
  client: Client,
  { message, remedies = [], isChosen = false }: Advice,
): Pick<Finding, 'message' | 'fixes'> {
  const fixes = remedies.flatMap(({ title, settings = {}, intents = [], acknowledges }) =>
    fix(
      facts,
      title,
      intents,
      acknowledges && 'consumer' in facts ? moveAfterWork(facts, 'commit') : [],
      ...Object.entries(settings).map(([key, value]) => setSetting(facts, client, key, value)),
    ),
  );
  return { message, fixes: forJudgement(isChosen, fixes) };
}

export function withAdvice(facts: ConsumerFacts, finding: Finding): Finding[] {
  const { poll, loop, client } = facts.consumer;
  const isAt = (at: Span | undefined) => at?.file === finding.at.file && at.start === finding.at.start;
  const send = ofKind(loop.events, 'send').find(({ at, advice }) => advice?.[finding.rule] && isAt(at));
  const isOwn = isAt(poll.at) || isAt(poll.behaviour?.onFailure.at);
  if (isOwn && poll.behaviour?.silences?.includes(finding.rule)) return [];
  const advice = (send ?? (isOwn ? poll.behaviour : undefined))?.advice?.[finding.rule];
  return [advice ? { ...finding, ...adviceFor(facts, send?.client ?? client, advice) } : finding];
}
