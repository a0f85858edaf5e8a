import { hasContent, taintOf } from '../engine/taint';
import { lineagesOf, objectsIn, type Obj } from '../engine/values';
import { purposeOf } from '../engine/verbs';
import type { EventOf, FlowEvent } from '../flow/flow';
import { exempt } from './best-effort';

/**
 * `consumer.Commit(record); db.Add(new LastOffset { Key = …, Offset = record.Offset }); db.SaveChanges();`
 * A note of how far the consumer has got, written once the work is done and committed, is no work on the record.
 */

/** `ConsumerOffset` is such a note, where `OrderWithOffset` holds the order. */
const bookmarkType = /^(?!.*(?:With|And)[A-Z]).*(?:Offset|Checkpoint|Watermark)(?:Entity|Row|Document|Model)?$/;

const isBookmark = ({ type, taint }: Obj): boolean =>
  bookmarkType.test(type?.name ?? '') && taint?.hasPosition === true;

const storeOf = ({ call }: EventOf<'call'>): Obj | undefined => lineagesOf(call.receiver).at(-1);

const isWork = (event: FlowEvent): event is EventOf<'call'> => event.kind === 'call' && hasContent(event.taint);

const onlyAsks = ({ call }: EventOf<'call'>): boolean => ['reads', 'converts'].includes(purposeOf(call) ?? '');

const isWriteOfBookmark = ({ call }: EventOf<'call'>): boolean =>
  objectsIn(call.args).some(isBookmark) &&
  call.args.every((arg) => !hasContent(taintOf(arg)) || objectsIn([arg]).every(isBookmark));

/** Takes the records away from such writes, and from the calls that only save them. `events` are in the order of the code. */
export function exemptBookmarks(events: readonly FlowEvent[]): void {
  let stage: 'polled' | 'worked' | 'committed' = 'polled';
  let write: EventOf<'call'> | undefined;
  for (const event of events) {
    const isStaging = event.kind === 'hold' && event.at === write?.at;
    const isSaving = isWork(event) && event.finishes && write && storeOf(event) === storeOf(write);
    if (isStaging) Object.assign(event, { from: undefined });
    else if (isSaving && !isStaged(write, events)) exempt(event);
    else if (event.kind === 'poll') [stage, write] = ['polled', undefined];
    else if (event.kind === 'move' && stage === 'worked') stage = 'committed';
    else if (isWork(event) && stage === 'committed' && isWriteOfBookmark(event)) exempt((write = event));
    else if (event.kind === 'send' || (isWork(event) && !onlyAsks(event))) [stage, write] = ['worked', undefined];
  }
}

/** Something else waits in the same store to be saved, so saving it is still work. */
function isStaged(write: EventOf<'call'> | undefined, events: readonly FlowEvent[]): boolean {
  const location = write && storeOf(write)?.staged;
  return events.some((event) => event.kind === 'hold' && event.location === location && hasContent(event.from));
}
