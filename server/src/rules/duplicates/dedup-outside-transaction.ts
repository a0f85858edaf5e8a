import { splitInboxOf } from '../../kafka/effects/inbox';
import { sideBySide } from '../../flow/flow';
import type { ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { handsOver, step } from '../wording';
import { redelivery } from './wording';

export const dedupOutsideTransaction: Rule<ConsumerFacts> = {
  id: 'dedup-outside-transaction',
  severity: 'warning',
  summary: 'The "handled" marker and the effect are separate database commits.',
  remedy: 'Write both in one database transaction.',
  *check({ consumer, application }) {
    const split = splitInboxOf(consumer, application);
    if (!split) return;
    const { marker, effect, isMarkerFirst } = split;
    const [markerCommit, effectCommit] = sideBySide(marker.by.site.step, effect.by.site.step);
    const harm = isMarkerFirst ? 'skips an event that never took effect' : 'applies the effect twice';
    const where = marker.write.medium === 'database' ? ` in ${marker.write.target ?? 'the inbox'}` : '';
    yield {
      at: sideBySide(marker.write.site.step, effect.write.site.step)[0],
      message: `The marker${where} is committed ${isMarkerFirst ? 'before' : 'after'} the effect, so a crash between the two ${harm}; write both in one database transaction.`,
      trace: [
        step({ at: effectCommit }, 'the effect is committed here'),
        step({ at: markerCommit }, 'the marker is committed here'),
      ],
      timeline: [
        handsOver(consumer),
        isMarkerFirst ? `${marker.by.call.name} commits the marker.` : `${effect.by.call.name} commits the effect.`,
        redelivery,
        isMarkerFirst
          ? 'The marker is there, so the record is skipped and its effect never happens.'
          : 'There is no marker, so the effect happens a second time.',
      ],
    };
  },
};
