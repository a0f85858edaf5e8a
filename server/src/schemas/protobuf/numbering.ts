import { memoizeWeakByKey } from '../../support/memo';
import type { Pair } from '../source';
import type { Definition, Enum, Field, Message, Numbered, ProtoFile } from './model';

/** What became of the numbers of a message's fields, or of an enum's values, since the previous version. */

export type NumberChange<Member extends Numbered = Numbered> =
  | { readonly kind: 'kept' | 'renamed'; readonly before: Member; readonly after: Member }
  /** It keeps its name under another number. `displaced` had that number. */
  | { readonly kind: 'moved'; readonly before: Member; readonly after: Member; readonly displaced: Member | undefined }
  /** A new name takes the number of `before`, which lives on under another. */
  | { readonly kind: 'usurped'; readonly before: Member; readonly after: Member }
  | { readonly kind: 'added'; readonly before?: undefined; readonly after: Member }
  | { readonly kind: 'removed'; readonly before: Member; readonly after?: undefined };

export function numberChanges<Member extends Numbered>(
  olds: readonly Member[],
  news: readonly Member[],
): NumberChange<Member>[] {
  const index = (members: readonly Member[]) => ({
    names: new Map(members.map((it) => [it.name, it])),
    numbers: new Map(members.toReversed().map((it) => [it.number, it])),
  });
  const [old, now] = [index(olds), index(news)];
  const changes = news.map((after): NumberChange<Member> => {
    const [namesake, holder] = [old.names.get(after.name), old.numbers.get(after.number)];
    if (namesake?.number === after.number) return { kind: 'kept', before: namesake, after };
    if (namesake) return { kind: 'moved', before: namesake, after, displaced: holder };
    const survivor = holder && now.names.get(holder.name);
    // An enum may give one number several names.
    if (!holder || survivor?.number === after.number) return { kind: 'added', after };
    return { kind: survivor ? 'usurped' : 'renamed', before: holder, after };
  });
  const removed = olds.filter(({ name, number }) => !now.names.has(name) && !now.numbers.has(number));
  return [...changes, ...removed.map((before) => ({ kind: 'removed', before }) as const)];
}

export interface Revised<Kind extends Definition, Member extends Numbered> extends Pair<Kind> {
  readonly changes: readonly NumberChange<Member>[];
}

interface Revisions {
  readonly messages: readonly Revised<Message, Field>[];
  readonly enums: readonly Revised<Enum, Numbered>[];
}

/** The definitions that both versions of a file have. Those of an imported file are that file's business. */
export const revisionsOf = memoizeWeakByKey((now: ProtoFile, earlier: ProtoFile): Revisions => {
  const [messages, enums]: [Revised<Message, Field>[], Revised<Enum, Numbered>[]] = [[], []];
  for (const after of now.definitions.values()) {
    const before = earlier.definitions.get(after.localName);
    if (before?.kind === 'message' && after.kind === 'message') {
      messages.push({ before, after, changes: numberChanges(before.fields, after.fields) });
    } else if (before?.kind === 'enum' && after.kind === 'enum') {
      enums.push({ before, after, changes: numberChanges(before.values, after.values) });
    }
  }
  return { messages, enums };
});
