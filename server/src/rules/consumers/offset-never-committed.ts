import { stepName } from '../../kafka/consumer/verdict';
import { ofKind } from '../../kafka/model/events';
import type { Fix } from '../../report/finding';
import { fix, safeFix, type ConsumerFacts } from '../facts';
import { moveAfterWork } from '../fixes/after-work';
import { setSetting } from '../fixes/set-setting';
import type { Rule } from '../rule';
import { ACK_MODE, AUTO_COMMIT, AUTO_STORE, lossSeverity, settingName, settingSteps } from '../wording';

function committing(facts: ConsumerFacts): Fix[] {
  const { client, moves, run } = facts.consumer;
  if (moves.some((move) => move.how === 'store')) {
    return safeFix(
      facts,
      `Turn ${settingName(client, AUTO_COMMIT)} on, so that stored offsets are committed`,
      setSetting(facts, client, AUTO_COMMIT, true),
    );
  }
  const how = run.mechanics.autoCommit === 'off' && moves.length === 0 ? 'commit' : 'store';
  const title = facts.consumer.annotatedListener
    ? 'Acknowledge'
    : how === 'commit'
      ? 'Commit the offset'
      : 'Store the offset';
  return fix(facts, `${title} after the work`, moveAfterWork(facts, how));
}

export const offsetNeverCommitted: Rule<ConsumerFacts> = {
  id: 'offset-never-committed',
  severity: 'warning',
  summary: 'A subscribed group never gets an offset.',
  remedy: 'Commit after the work.',
  *check(facts) {
    const { consumer } = facts;
    const { client, poll, moves } = consumer;
    const isSubscribed = ofKind(consumer.calls, 'subscribe').length > 0;
    const isDeliberate =
      consumer.isReplay ||
      consumer.always((run) => run.mechanics.isGroupless === true) ||
      consumer.starts.some((start) => start.from !== 'committed') ||
      consumer.hasSwitchedOffCommit;
    if (consumer.mode !== 'untracked' || !isSubscribed || isDeliberate || !consumer.head) return;
    const move = moves.find(({ call }) => !call.isImplicit);
    // A framework that commits by itself stops doing so in a manual mode.
    const ackMode = client.settings.get(ACK_MODE);
    const manual = ackMode?.source === 'set' ? String(ackMode.value).toLowerCase() : undefined;
    const cause = !move
      ? manual
        ? `${ACK_MODE} is ${manual} and nothing acknowledges a record`
        : 'Nothing commits'
      : move.how === 'store'
        ? `Nothing commits what ${stepName(move)} stores`
        : `${stepName(move)} has no stored offset to commit`;
    yield {
      at: (move ?? poll).at,
      severity: lossSeverity(consumer),
      message: `${cause}, so every start falls back on the reset policy; ${manual ? 'acknowledge' : 'commit'} after the work.`,
      trace: manual ? settingSteps(client, ACK_MODE) : settingSteps(client, AUTO_COMMIT, AUTO_STORE),
      timeline: [
        ...(manual ? [`With ${ACK_MODE}: ${manual}, the container commits only what the listener acknowledges.`] : []),
        'The consumer handles records 1 to 41, and the group learns of none.',
        'It starts again.',
        'With earliest it repeats them all; with latest it skips what came in between.',
      ],
      fixes: committing(facts),
    };
  },
};
