import { functionsUsing } from '../../index/callers';
import { headOf } from '../../kafka/consumer/verdict';
import { eventSitesOf, isEvent } from '../../kafka/effects/sites';
import { isLastSession, type Session } from '../../kafka/liveness/sessions';
import { lastName } from '../../ir/walk';
import type { Intent } from '../../report/intent';
import { spanKey } from '../../report/span';
import { groupBy } from '../../support/groups';
import { fix, type ApplicationFacts } from '../facts';
import type { Rule } from '../rule';

function looping({ application }: ApplicationFacts, { step: { at, call, client } }: Session): Intent | undefined {
  const { index } = application;
  const { hooks = [], onceOnly = [] } = client.profile.checks.session ?? {};
  // `close(c.ready)` in `Setup` would panic in the second session.
  const cannotRepeat = hooks.some((hook) =>
    index.filesWith(hook).some((file) => functionsUsing(index, file, onceOnly).some(({ name }) => name === hook)),
  );
  const context = call.syntax[0]?.value;
  return context && lastName(context) && !cannotRepeat
    ? { to: 'repeatUntilDone', at, context: application.text(context.at) }
    : undefined;
}

export const consumeNotLooped: Rule<ApplicationFacts> = {
  id: 'consume-not-looped',
  severity: 'warning',
  summary: 'A call that consumes only until the next rebalance is never made again.',
  remedy: 'Call it in a loop until the context ends.',
  *check(facts) {
    const { application, consumers } = facts;
    // One session is all that a test needs.
    if (application.index.application.isOfTests) return;
    const sessions = eventSitesOf(application)
      .filter(isEvent('subscribe'))
      .filter(({ step }) => step.call.name === step.client.profile.checks.session?.call);
    for (const same of groupBy(sessions, ({ step }) => spanKey(step.at)).values()) {
      if (!same.every((session) => isLastSession(session, application))) continue;
      const [{ step }] = same;
      const { name } = step.call;
      yield {
        at: headOf(application, step.at),
        message: `${name} returns at the first rebalance and nothing calls it again, so this member stops consuming; call it in a loop.`,
        consumers: consumers.filter(({ client }) => client === step.client).map(({ poll }) => poll.at),
        timeline: [
          `${name} joins the group, and records are handled.`,
          'Another member joins or leaves, so the session ends.',
          `${name} returns no error, and this member never joins again.`,
        ],
        fixes: fix(facts, `Call ${name} again after each rebalance`, looping(facts, same[0])),
      };
    }
  },
};
