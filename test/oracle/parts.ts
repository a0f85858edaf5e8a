// The parts that consumers are composed from. They name no language: each printer writes them in its own idiom.

/** An option's first sound value is its plainest. A flawed value is meant to lose records, but only a run decides. */
export interface Option<Value extends string = string> {
  readonly sound: readonly [Value, ...Value[]];
  readonly flawed: readonly Value[];
}

const option = <const Value extends string>(sound: readonly [Value, ...Value[]], flawed: readonly Value[] = []) => ({
  sound,
  flawed,
});

const reaction = option(
  ['rethrow', 'wrap', 'dead-letter', 'fallback'],
  ['log', 'swallowed-dead-letter', 'logged-dead-letter'],
);
const wait = option(['join', 'timed-throws', 'timed-checked'], ['none', 'timed-unchecked', 'timed-caught']);
/** Whether a part holds the work itself, or is handed it as a callback. */
const shape = option(['direct', 'higher-order']);

/** Each step wraps the steps after it, and the last wraps the write to the store. */
export const steps = {
  helper: { home: option(['method', 'class']) },
  filter: {},
  'second-write': { order: option(['after', 'before']) },
  catch: { then: option(reaction.sound, [...reaction.flawed, 'ignore-stop']), shape },
  status: { then: option(reaction.sound, [...reaction.flawed, 'ignore']) },
  retry: {
    form: option(['counted', 'fall-through', 'flag', 'endless', 'recursive']),
    then: option(['rethrow', 'dead-letter'], ['log']),
    shape,
  },
  start: { by: option(['task', 'pool', 'call'], ['thread']), wait },
  signal: {
    by: option(['task', 'pool', 'thread', 'queue']),
    through: option(['future', 'event']),
    when: option(['outcome', 'success'], ['before', 'finally']),
    wait,
  },
  dispatch: { through: option(['interface', 'map', 'callback', 'decorator', 'middleware']) },
};

export const loops = {
  single: {
    commit: option(['after', 'background'], ['before', 'finally', 'auto']),
    onFailure: option(['escape', 'leave', 'seek'], ['skip']),
    onExit: option(['close'], ['commit']),
  },
  batch: {
    commit: option(['after'], ['before', 'inside']),
    onFailure: option(['escape', 'leave'], ['skip']),
    onStop: option(['finish', 'leave'], ['break']),
  },
  'fan-out': {
    through: option(['tasks', 'parallel', 'latch', 'semaphore', 'queue']),
    wait: option(wait.sound, [...wait.flawed, 'first']),
    errors: option(['checked'], ['dropped']),
  },
  buffer: {
    commit: option(['after'], ['before', 'each']),
    onFailure: option(['escape'], ['skip']),
    onExit: option(['close', 'flush'], ['commit']),
  },
  workers: {
    count: option(['one'], ['many']),
    commit: option(['after'], ['before']),
    onFailure: option(['leave'], ['skip']),
  },
};

type Chosen<Catalogue> = {
  [Name in keyof Catalogue]: { readonly part: Name } & {
    readonly [Key in keyof Catalogue[Name]]: Catalogue[Name][Key] extends Option<infer Value> ? Value : never;
  };
};

export type Steps = Chosen<typeof steps>;
export type Loops = Chosen<typeof loops>;
export type Step = Steps[keyof Steps];
export type Loop = Loops[keyof Loops];
export type Part = Step | Loop;
export type Reaction = Steps['status']['then'];
export type Wait = Loops['fan-out']['wait'];

export interface Program {
  /** For languages that have both. */
  readonly calls: 'async' | 'blocking';
  readonly loop: Loop;
  readonly steps: readonly Step[];
}

const catalogue: Record<Part['part'], Record<string, Option>> = { ...steps, ...loops };

export const optionsOf = (name: Part['part']): [string, Option][] => Object.entries(catalogue[name]);

export const valueOf = (part: Part, key: string): string => (part as Record<string, string>)[key] ?? '';

export const partsOf = (program: Program): Part[] => [program.loop, ...program.steps];

/** A part's time limit in seconds. Each differs, so that a schedule can pick the one that runs out first. */
export const timeLimitOf = (program: Program, part: Part): number => 5 * (partsOf(program).reverse().indexOf(part) + 1);

/** The program with one option of one of its parts changed. */
export function withOption(program: Program, part: Part, key: string, value: string): Program {
  const change = <Kind extends Part>(each: Kind): Kind => (each === part ? { ...each, [key]: value } : each);
  return { ...program, loop: change(program.loop), steps: program.steps.map(change) };
}

export const hasFlaw = (program: Program): boolean =>
  partsOf(program).some((part) =>
    optionsOf(part.part).some(([key, { flawed }]) => flawed.includes(valueOf(part, key))),
  );

/** One line, such as `single > retry(form=endless) > start(wait=none)`. The plainest values are left out. */
export function summaryOf(program: Program): string {
  const summarise = (part: Part) => {
    const unusual = optionsOf(part.part).filter(([key, { sound }]) => valueOf(part, key) !== sound[0]);
    return part.part + (unusual.length ? `(${unusual.map(([key]) => `${key}=${valueOf(part, key)}`).join(' ')})` : '');
  };
  return (program.calls === 'blocking' ? 'blocking ' : '') + partsOf(program).map(summarise).join(' > ');
}
