import { passingName, stepName } from '../../kafka/consumer/verdict';
import { fix, type ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { handsOver, step } from '../wording';
import { rewindingAt } from './rewinding';

export const abortWithoutRewind: Rule<ConsumerFacts> = {
  id: 'abort-without-rewind',
  severity: 'error',
  summary: 'After an abort the loop reads on from where it was.',
  remedy: 'Seek to the committed offsets after the abort, or let the failure stop the consumer.',
  *check(facts) {
    const { consumer } = facts;
    for (const { pendingFailure, passing } of consumer.hazardsOf('skipped')) {
      const { abortedBy: abort, swallowedBy: handler } = pendingFailure;
      if (!abort) continue;
      // A helper that aborts may not know the consumer, and a block that aborts has no place for a seek.
      const here = abort.kind === 'transaction' && abort.call.isImplicit ? undefined : rewindingAt(facts, abort);
      const inCatch = handler && rewindingAt(facts, handler);
      const rewinding = here
        ? ({ to: 'insertAfter', at: abort.at, lines: here } as const)
        : handler && inCatch && ({ to: 'endHandler', at: handler.at, lines: inCatch } as const);
      yield {
        at: abort.at,
        message: `${stepName(abort)} does not move the consumer back, so the next transaction passes the aborted records and they are lost; ${consumer.client.profile.onRethrow ? 'rethrow after it' : 'seek to the committed offsets'}.`,
        trace: [
          step(consumer.poll, 'this reads on from where it was'),
          step(passing, 'the offset passes the aborted records here'),
        ],
        timeline: [
          handsOver(consumer),
          `${stepName(abort)} discards its output and its offset.`,
          `The loop reads 42, and ${passingName(passing)} moves the offset past both.`,
          'Record 41 never gets its output.',
        ],
        fixes: consumer.client.profile.onRethrow
          ? fix(
              facts,
              `Rethrow, which ${consumer.client.profile.onRethrow}`,
              handler && { to: 'rethrow', at: handler.at },
            )
          : fix(facts, 'Seek back, so that the aborted records are read again', rewinding),
      };
    }
  },
};
