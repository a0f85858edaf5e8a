// Programs shrink side by side, in rounds, since starting a compiler costs more than compiling a hundred of them.
import type { Judge, Judgement } from './judge';
import { optionsOf, partsOf, valueOf, withOption, type Loop, type Program } from './parts';

const plainLoop: Loop = { part: 'single', commit: 'after', onFailure: 'escape', onExit: 'close' };

/** Many programs have these in common, so they cost little to try. */
const onePartAlone = (program: Program): Program[] => [
  { ...program, steps: [] },
  ...program.steps.map((step) => ({ ...program, loop: plainLoop, steps: [step] })),
];

const onePartFewer = (program: Program): Program[] => [
  { ...program, loop: plainLoop },
  ...program.steps.map((_, index) => ({ ...program, steps: program.steps.toSpliced(index, 1) })),
];

const oneOptionPlainer = (program: Program): Program[] => [
  ...partsOf(program).flatMap((part) =>
    optionsOf(part.part)
      .filter(([key, { sound }]) => valueOf(part, key) !== sound[0])
      .map(([key, { sound }]) => withOption(program, part, key, sound[0])),
  ),
  { ...program, calls: 'async' },
];

/** Gives, for each judgement, that of a smaller program with the same outcome. */
export function shrink(judge: Judge, judgements: readonly Judgement[]): Judgement[] {
  let smallest = [...judgements];
  for (const simplify of [onePartAlone, onePartFewer, oneOptionPlainer]) {
    for (let hasShrunk = true; hasShrunk;) {
      const candidates = smallest.map(({ program }) =>
        simplify(program).filter((candidate) => JSON.stringify(candidate) !== JSON.stringify(program)),
      );
      const judged = judge.judge(candidates.flat());
      const next = smallest.map((current, index) => {
        const own = judged.splice(0, candidates[index]?.length ?? 0);
        return own.find(({ outcome }) => outcome === current.outcome) ?? current;
      });
      hasShrunk = next.some((judgement, index) => judgement !== smallest[index]);
      smallest = next;
    }
  }
  return smallest;
}
