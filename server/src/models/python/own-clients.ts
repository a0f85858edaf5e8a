import type { Native } from '../../engine/extension';
import { eventsIn, flowsIn, type Flow } from '../../flow/flow';
import { iterate } from '../../engine/library/iteration';
import { taintOf } from '../../engine/taint';
import { Obj, objectsOf, type Value } from '../../engine/values';
import { collectionIn } from '../../engine/contents';

/** Lists of workers that each hold a client. */

/** The clients that an earlier loop built for an element. */
const clientsOf = (value: Value | undefined, depth = 0): Native[] =>
  (depth > 2 ? [] : objectsOf(value)).flatMap(({ native, home, fields }) => {
    if (native?.renew) return home?.effective.state === 'closed' ? native : [];
    return [...fields.values()].flatMap((cell) => clientsOf(cell.read(), depth + 1));
  });

/** One element stands for all the workers in a list, yet each that a loop starts has a client of its own. */
export function withOwnClients(workers: Value): Value {
  const { collection, home, at } = collectionIn(workers) ?? {};
  const clients = taintOf(workers) ? [] : clientsOf(collection?.element);
  if (clients.length === 0) return workers;
  const rounds: Native['iterate'] = (body, ev, loop) => {
    iterate(ev, workers, loop, (worker) => {
      const flow = ev.capture(() => void body(worker));
      if (startsPolling(flow)) for (const client of clients) client.renew?.(ev, loop);
      ev.steps.push(...flow);
    });
  };
  return new Obj({ at, home, collection, native: { iterate: rounds } });
}

const startsPolling = (flow: Flow): boolean =>
  flow.some((step) =>
    step.op === 'start' ? eventsIn(step.body).some(({ kind }) => kind === 'poll') : flowsIn(step).some(startsPolling),
  );
