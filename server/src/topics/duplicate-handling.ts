import type { Evaluated } from '../kafka/application';
import type { Consumer } from '../kafka/consumer/consumer';
import { canRepeat, stepName } from '../kafka/consumer/verdict';
import { effectsOf, workSitesOf } from '../kafka/effects';
import { catchesDuplicate, isMarker } from '../kafka/effects/checks';
import { memoriesOf } from '../kafka/effects/memory';
import { operationsAround } from '../kafka/effects/operations';
import { duplicateCheck } from '../kafka/effects/vocabulary';
import { ofKind } from '../kafka/model/events';
import { derivedTaint } from '../engine/taint';
import type { Check } from './summary';

/** What the code is seen to do about a record that comes twice. */
export function duplicateHandlingOf(consumer: Consumer, application: Evaluated): Check {
  if (consumer.mode !== 'unknown' && !canRepeat(consumer)) {
    const how = consumer.mode === 'effectively-once' ? 'one Kafka transaction' : 'not needed, as nothing repeats';
    return { isSeen: true, text: how };
  }
  const [memory] = memoriesOf(consumer, application);
  if (memory) return { isSeen: false, text: 'only in memory', at: memory.check.call.at };

  const sites = workSitesOf(consumer, application);
  const check = (sites[0] ? operationsAround(sites[0], application) : []).find(
    (each) =>
      isMarker(each) ||
      (each.role === undefined &&
        each.call.use !== 'dropped' &&
        duplicateCheck.test(each.call.name) &&
        derivedTaint(each.call.args) !== undefined),
  );
  if (check) return { isSeen: true, text: `a check, ${check.call.name}`, at: check.call.at };

  const effects = effectsOf(consumer, application);
  const guarded = effects.find(({ operation }) => operation.medium === 'database' && catchesDuplicate(operation.site));
  if (guarded) return { isSeen: true, text: 'a unique key', at: guarded.event.at };
  const open =
    effects.find(({ idempotency }) => idempotency !== 'idempotent')?.event ?? ofKind(consumer.work, 'send')[0];
  const [first] = effects;
  return first && !open
    ? { isSeen: true, text: `${stepName(first.event)} is safe to repeat`, at: first.event.at }
    : { isSeen: false, text: 'not seen', at: open?.at };
}
