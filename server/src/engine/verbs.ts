import { memoizeWeak } from '../support/memo';
import { assuming } from './assumptions';
import type { Call } from './extension';
import { anyOf } from './library/table';
import { taintOf } from './taint';
import { lineagesOf, objectsIn, objectsOf, textOf } from './values';

/** What the name of a call outside the workspace says that it does. Programmers of every language use the same verbs. */

export type Purpose =
  /** It keeps what it is given. */
  | 'stores'
  /** It has some other effect. */
  | 'events'
  /** It only asks. */
  | 'reads'
  /** It only turns what it is given into another form, or fills in an object in memory. */
  | 'converts';

const storing = anyOf(
  'save add insert upsert persist store put write append enqueue publish produce index upload create update merge replace modify',
);
const acting = anyOf(
  'delete remove set mark send post patch notify emit dispatch process handle consume apply commit flush import ingest sync ' +
    'register cancel charge pay refund transfer reserve book increment incr decrement submit trigger schedule forward deliver ship record',
);
const reading = anyOf(
  'get hget hgetall mget find lookup look read retrieve select search exists exist is has contains count list resolve ' +
    'describe head fetch first single any check verify geocode',
);
const converting = anyOf(
  'to as from map convert decode parse transform unpack unwrap extract deserialize deserialise unmarshal normalize normalise ' +
    'sanitize format decrypt decompress validate assert compute calculate',
);

/** `findOneAndUpdate` has four words, and so has `find_one_and_update`. */
const wordsOf = (name: string): string[] =>
  (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());

/** The first word of a statement among its arguments, or among those of the calls that made its receiver. */
function statementVerbOf({ args, receiver }: Call): string | undefined {
  const given = [...args, ...lineagesOf(receiver).flatMap(({ inputs = [] }) => inputs)];
  const texts = [...given, ...objectsIn(args).flatMap(({ inputs = [] }) => inputs.slice(0, 1))].map(textOf);
  return texts.map((text) => /^\s*(select|insert|update|delete|merge)\s/i.exec(text ?? '')?.[1]).find(Boolean);
}

/** `order.setCity(city)` on an object that holds the record, or that the code has just made. */
const fillsObject = ({ receiver }: Call, [verb, ...others]: readonly string[]): boolean =>
  (verb === 'set' || verb === 'with') &&
  others.length > 0 &&
  objectsOf(receiver).some((object) => taintOf(object) ?? (object.home && !object.isService));

/** Undefined where the name does not say, as `execute` and `enrich` do not. */
export function purposeOfName(name: string): Purpose | undefined {
  const words = wordsOf(name);
  const [first = ''] = words;
  // In `getUpdate` only the first word is a verb; in `getOrCreate` and `batchUpdate` a later one is.
  const isAsking = reading.test(first) || converting.test(first);
  const verbs = isAsking ? words.filter((_, place) => /^(?:and|or)$/.test(words[place - 1] ?? '')) : words;
  if (verbs.some((verb) => storing.test(verb))) return 'stores';
  if (verbs.some((verb) => acting.test(verb))) return 'events';
  return converting.test(first) ? 'converts' : isAsking ? 'reads' : undefined;
}

export const purposeOf = memoizeWeak((call: Call): Purpose | undefined => {
  if (fillsObject(call, wordsOf(call.name))) return 'converts';
  // A bare `fetch` with more than an address is a request with a body.
  if (call.name === 'fetch' && call.args.slice(1).some((arg) => taintOf(arg))) return undefined;
  const purpose = purposeOfName(statementVerbOf(call) ?? call.name);
  // A conversion whose result is dropped must do something else, but a validator answers by throwing.
  const isForEffect = purpose === 'converts' && call.use !== 'used' && !/^(?:validate|assert)/i.test(call.name);
  return assuming('verbs', isForEffect ? undefined : purpose);
});
