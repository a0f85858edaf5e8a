import { assuming } from '../../engine/assumptions';
import { truthOf } from '../../engine/evaluate/operators';
import { catches, isAnswerSign, type FailureTable } from '../../engine/failures';
import { hasFailed, tellsOutcome } from '../../engine/library/failures-as-values';
import { lineagesOf, type Choice, type Condition, type Value } from '../../engine/values';
import { flatMap } from '../../support/groups';
import { idOf } from '../../support/ids';
import { memoizeWeak } from '../../support/memo';
import { countKey, countsOf } from './counts';
import type { Fact } from './knowledge';
import type { Decision, Machine } from './machine';
import type { Path } from './path';
import type { Slice } from './slice';

/** Decides tests on a path, or follows both answers. */

export type Answer<State> = readonly [holds: boolean, path: Path<State>];

/** What was learnt about an unseen value lasts for one round of a loop. */
export const isOfOneRound = (fact: Fact): boolean => typeof fact === 'string' && !fact.startsWith('#');

/** With more answers than this to one test, a path does not remember which assignments gave each. */
const MAX_ANSWERS = 4;

export class Conditions<State> {
  constructor(
    private readonly machine: Machine<State>,
    private readonly failures: FailureTable,
    private readonly slice: Slice,
    private readonly countsAttempts = true,
  ) {}

  decide(value: Value, path: Path<State>, isLoopHead = false): Answer<State>[] {
    if (value.kind === 'choice') return this.decideChoice(value, path, isLoopHead);
    if (value.kind === 'test') return this.decideCondition(value.condition, path, isLoopHead);
    const truth = truthOf(value);
    if (truth !== undefined) return [[truth, path]];
    const locations = value.kind === 'object' && value.taint?.isItem ? value.taint.locations : [];
    return this.machine.carries?.(locations, path.state) ? [[true, path]] : this.either(path, keyOfUnseen(value));
  }

  private noting(by: Decision, path: Path<State>, attempts?: number): Path<State> {
    if (by === 'count' && !this.countsAttempts) return path;
    return path.in(this.machine.decided?.(by, path.state, attempts) ?? path.state);
  }

  private either(path: Path<State>, key?: string): Answer<State>[] {
    const known = key === undefined ? undefined : path.knows.get(key);
    if (typeof known === 'boolean') return [[known, path]];
    const isNoted = key !== undefined && this.slice.lifetimes.isAskedAgain(key);
    return [
      [true, isNoted ? path.knowing(key, true) : path],
      [false, isNoted ? path.knowing(key, false) : path],
    ];
  }

  private decideChoice({ gate, options }: Choice, path: Path<State>, isLoopHead: boolean): Answer<State>[] {
    const site = gate && path.knows.get(gate);
    const chosen = options.find((option) => option.site === site);
    // That one call succeeded does not tell the code that another has failed.
    const isTelling =
      chosen &&
      (hasFailed(chosen.site) ??
        (this.slice.failureSites.has(chosen.site) || !tellsOutcome({ kind: 'choice', options })));
    const answers = chosen && this.decide(chosen.value, isTelling ? this.noting('flag', path) : path, isLoopHead);
    // A test on the failure itself can really go both ways. One on a value that was made of it has just one answer.
    if (
      answers &&
      answers.length > 1 &&
      this.slice.failureSites.has(chosen.site) &&
      !hasFailed(chosen.site) &&
      !isPartOfFailure(chosen.value)
    )
      return answers.map(([holds, after]) => [holds, this.noting('guess', after)]);
    if (answers) return answers;
    // A path that was merged with too many others has forgotten which assignment ran last.
    const { failureSites, otherSites } = this.slice;
    const mayHaveForgotten =
      gate !== undefined &&
      options.some(({ site }) => failureSites.has(site)) &&
      options.every(({ site }) => failureSites.has(site) || otherSites.has(site));
    const unsure = mayHaveForgotten && site === undefined ? this.noting('guess', path) : path;
    const all = flatMap(options, (option) =>
      this.decide(option.value, gate ? unsure.knowing(gate, option.site) : unsure, isLoopHead),
    );
    return all.length <= MAX_ANSWERS ? all : [...new Set(all.map(([holds]) => holds))].map((holds) => [holds, unsure]);
  }

  private decideSpent(limit: Condition & { is: 'spent' }, path: Path<State>, isLoopHead: boolean): Answer<State>[] {
    // A count up to the size of a batch goes through its items, and is no count of attempts.
    const noted = limit.isOfItems ? path : this.noting('count', path, isLoopHead ? limit.rounds : undefined);
    return countsOf(this.slice).decide(limit, noted);
  }

  private decideFailure({ type, trait }: Condition & { is: 'failure' }, path: Path<State>): Answer<State>[] {
    const failure = path.failure ?? path.kept?.failure;
    const isForAnswer = type ? isAnswerSign(type.name) : trait === 'answer';
    const byTrait = trait === 'answer' && failure?.class === 'work' ? undefined : failure?.class === trait;
    const holds = failure && (type ? catches(this.failures, type.name, failure) : byTrait);
    const answers: Answer<State>[] = holds === undefined ? this.either(path) : [[holds, path]];
    const by = holds === undefined ? 'answer' : 'ownAnswer';
    return answers.map(([isSo, after]) => [isSo, isSo && isForAnswer ? this.noting(by, after) : after]);
  }

  private decideCondition(condition: Condition, path: Path<State>, isLoopHead: boolean): Answer<State>[] {
    switch (condition.is) {
      case 'not':
        return this.decide(condition.of, path, isLoopHead).map(([holds, after]) => [!holds, after]);
      case 'and':
      case 'or':
        return flatMap(this.decide(condition.left, path, isLoopHead), ([holds, after]): Answer<State>[] =>
          holds === (condition.is === 'or') ? [[holds, after]] : this.decide(condition.right, after, isLoopHead),
        );
      case 'present':
        return this.machine.carries?.(condition.locations, path.state) ? [[true, path]] : this.either(path);
      case 'spent':
        return this.decideSpent(condition, path, isLoopHead);
      case 'cancelled':
        return path.isStopping
          ? [[true, path]]
          : [
              [false, path],
              [true, path.stopping()],
            ];
      case 'faulted':
        return [[path.kept?.hasEnded === true && condition.ids.includes(path.kept.id), path]];
      case 'failure':
        return this.decideFailure(condition, path);
      case 'unknown':
        return this.either(
          assuming('comparison', condition.isComparison) ? this.noting('count', path, condition.attempts) : path,
          condition.key,
        );
    }
  }
}

const isPartOfFailure = (value: Value): boolean => lineagesOf(value).some(({ isCaughtFailure }) => isCaughtFailure);

const keyOfUnseen = (value: Value) => `${idOf(value)}`;

/** The facts on which a test depends. */
export const factsIn = (value: Value | undefined): readonly Fact[] => (value ? knownFacts(value) : []);

const knownFacts = memoizeWeak((value: Value): readonly Fact[] => {
  if (value.kind === 'object') return [keyOfUnseen(value), ...(value.taint?.locations ?? [])];
  if (value.kind === 'choice')
    return [...(value.gate ? [value.gate] : []), ...value.options.flatMap((option) => factsIn(option.value))];
  const condition = value.kind === 'test' ? value.condition : undefined;
  switch (condition?.is) {
    case 'not':
      return factsIn(condition.of);
    case 'and':
    case 'or':
      return [...factsIn(condition.left), ...factsIn(condition.right)];
    case 'spent':
      return [condition.counter, countKey(condition.counter)];
    case 'present':
      return [...condition.locations];
    case 'unknown':
      return condition.key === undefined ? [] : [condition.key];
    default:
      return [];
  }
});
