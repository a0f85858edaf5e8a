/** Ways to work a thing out only once. */

interface Store<Key, Answer> {
  get(key: Key): Answer | undefined;
  has(key: Key): boolean;
  set(key: Key, answer: Answer): unknown;
}

export function once<Result>(make: () => Result): () => Result {
  let result: Result;
  // `make` is let go, and with it all that it holds, such as the syntax nodes of a body.
  let pending: typeof make | undefined = make;
  const lazy = () => {
    if (pending) result = pending();
    pending = undefined;
    lazy.isMade = true;
    return result;
  };
  lazy.isMade = false as boolean;
  return lazy;
}

/** Whether `once` made it. */
export const isLazy = (value: unknown): value is (() => unknown) & { readonly isMade: boolean } =>
  typeof value === 'function' && 'isMade' in value;

/** What the store holds under a key, which is made and put there the first time. */
export function getOrInsert<Key, Answer>(
  store: Store<Key, Answer>,
  key: Key,
  make: (key: Key) => NoInfer<Answer>,
): Answer {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as Answer;
  const answer = make(key);
  store.set(key, answer);
  return answer;
}

/** Keeps the answer about an object for as long as that lives. */
export function memoizeWeak<Owner extends object, Answer>(ask: (owner: Owner) => Answer): (owner: Owner) => Answer {
  const answers = new WeakMap<Owner, Answer>();
  return (owner) => getOrInsert(answers, owner, ask);
}

/** Keeps the answer about an object and a key, such as a name, for as long as the object lives. */
export function memoizeWeakByKey<Owner extends object, Key, Answer>(
  ask: (owner: Owner, key: Key) => Answer,
): (owner: Owner, key: Key) => Answer {
  const answersOf = memoizeWeak((_: Owner) => new Map<Key, Answer>());
  return (owner, key) => getOrInsert(answersOf(owner), key, () => ask(owner, key));
}
