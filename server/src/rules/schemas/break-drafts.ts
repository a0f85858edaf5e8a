import { spanKey } from '../../report/span';
import type { SchemaFacts } from '../../schemas/facts';
import { describeBreak, type Break } from '../../schemas/judge';
import type { Draft } from '../rule';

/** One draft for each reason, at its field. A reason that holds against several versions is told for the first. */
export function* draftsOfBreaks(
  facts: SchemaFacts,
  breaks: readonly Break[],
  complete: (reason: string, it: Break) => Omit<Draft, 'at'>,
): Iterable<Draft> {
  const told = new Map<string, Break>();
  for (const it of breaks) {
    const { at, origin, key: fault } = it.explain();
    const key = [spanKey(origin), it.direction, fault].join();
    const first = told.get(key);
    if (first && first.version !== it.version) continue;
    told.set(key, it);
    const trace = origin === at ? [] : [{ at: origin, note: 'the change is in this shared type' }];
    yield { at, trace, ...complete(describeBreak(facts, it), it) };
  }
}
