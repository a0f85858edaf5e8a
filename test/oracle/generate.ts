import fc from 'fast-check';
import { optionsOf, partsOf, withOption, type Loop, type Part, type Program, type Step } from './parts';

function soundPart<Kind extends Part>(weights: Record<Kind['part'], number>): fc.Arbitrary<Kind> {
  const kinds = (Object.entries(weights) as [Kind['part'], number][]).map(([name, weight]) => {
    const options = optionsOf(name).map(([key, { sound }]) => [key, fc.constantFrom(...sound)] as const);
    return { weight, arbitrary: fc.record({ part: fc.constant(name), ...Object.fromEntries(options) }) };
  });
  return fc.oneof(...kinds) as fc.Arbitrary<Kind>;
}

const step = soundPart<Step>({
  helper: 2,
  filter: 1,
  'second-write': 1,
  catch: 3,
  status: 2,
  retry: 3,
  start: 3,
  signal: 3,
  dispatch: 3,
});

const count = (steps: readonly Step[], name: Step['part']) => steps.filter(({ part }) => part === name).length;

const soundProgram: fc.Arbitrary<Program> = fc.record({
  calls: fc.constantFrom('async', 'async', 'blocking'),
  loop: soundPart<Loop>({ single: 8, batch: 3, 'fan-out': 5, buffer: 2, workers: 2 }),
  steps: fc
    .array(step, { minLength: 1, maxLength: 4 })
    // The schedules' failures outlast two nested retries, and the store has two kinds of write.
    .filter((steps) => count(steps, 'retry') <= 2 && count(steps, 'second-write') <= 1),
});

function withFlaw(program: Program): fc.Arbitrary<Program> {
  const byPart = partsOf(program)
    .map((part) =>
      optionsOf(part.part).flatMap(([key, { flawed }]) => flawed.map((value) => withOption(program, part, key, value))),
    )
    .filter((variants) => variants.length);
  return fc.oneof(...byPart.map((variants) => fc.constantFrom(...variants)));
}

// Most losing programs are one option away from a safe one, which is where a verdict is hardest.
const program = fc.oneof(
  { weight: 9, arbitrary: soundProgram },
  { weight: 10, arbitrary: soundProgram.chain(withFlaw) },
  { weight: 1, arbitrary: soundProgram.chain(withFlaw).chain(withFlaw) },
);

/** Programs whose texts all differ. A larger count with the same seed starts with the same ones. */
export function generate(seed: number, wanted: number, print: (program: Program) => string): Program[] {
  const byText = new Map<string, Program>();
  for (const each of fc.sample(program, { seed, numRuns: wanted * 2 + 10, unbiased: true })) {
    if (byText.size === wanted) break;
    const text = print(each);
    if (!byText.has(text)) byText.set(text, each);
  }
  return [...byText.values()];
}
