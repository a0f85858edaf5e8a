// Finds out by running whether programs lose records.
import { createHash } from 'node:crypto';
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { chunksOf, inScratchFolder, writeFiles, type Language } from './language';
import { summaryOf, type Program } from './parts';
import { encode, lossIn, schedulesOf } from './schedules';

const cacheFolder = process.env.ORACLE_CACHE ?? path.join(os.homedir(), '.cache', 'oncewise', 'oracle');

const hash = (...texts: string[]) => createHash('sha256').update(texts.join('\0')).digest('hex').slice(0, 24);

const harnessOf = (language: Language) => path.join(import.meta.dirname, 'harness', language.name);

/** A change to anything that takes part in a run starts a new cache. */
function cacheFileOf(language: Language): string {
  const harness = readdirSync(harnessOf(language), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .sort();
  const files = [
    ...harness,
    ...['schedules.ts', `runners/${language.name}.ts`].map((name) => `${import.meta.dirname}/${name}`),
  ];
  return path.join(cacheFolder, `${language.name}-${hash(...files.map((file) => readFileSync(file, 'utf8')))}.jsonl`);
}

/** For each program, the trace of each of its schedules. */
export function tracesOf(language: Language, programs: readonly Program[]): string[][] {
  return inScratchFolder((folder) => {
    cpSync(harnessOf(language), folder, { recursive: true });
    writeFiles(folder, { 'plan.txt': programs.map((each) => `${schedulesOf(each).map(encode).join(';')}\n`).join('') });
    language.run(programs.map(language.print), folder);
    const lines = readFileSync(path.join(folder, 'traces.txt'), 'utf8').split('\n');
    return programs.map((_, index) => lines[index]?.split(';') ?? []);
  });
}

/** Every record of a run is an order. A refund would go from a map of handlers straight to the store, as in these. */
const refundPathsOf = (program: Program): Program[] =>
  program.steps.flatMap((step, index) =>
    step.part === 'dispatch' && step.through === 'map' ? { ...program, steps: program.steps.slice(0, index + 1) } : [],
  );

/** For each program, how it lost a record, or null. */
export function lossesOf(language: Language, programs: readonly Program[]): (string | null)[] {
  const paths = programs.map((program) => [program, ...refundPathsOf(program)]);
  const losses = lossesOfOrders(language, paths.flat());
  return paths.map(({ length }) => losses.splice(0, length).find(Boolean) ?? null);
}

/** Only texts that were never run are run. */
function lossesOfOrders(language: Language, programs: readonly Program[]): (string | null)[] {
  const cacheFile = cacheFileOf(language);
  mkdirSync(cacheFolder, { recursive: true });
  const cached = readFileSync(cacheFile, { encoding: 'utf8', flag: 'a+' }).split('\n').slice(0, -1);
  const losses = new Map(cached.map((line) => JSON.parse(line) as [string, string | null]));

  const keyed = programs.map((program) => [hash(language.print(program)), program] as const);
  const missing = [...new Map(keyed.filter(([key]) => !losses.has(key)))];
  for (const chunk of chunksOf(missing, 1000)) {
    const traces = tracesOf(
      language,
      chunk.map(([, program]) => program),
    );
    const found = chunk.map(([key, program], index) => {
      try {
        return [key, lossIn(program, traces[index] ?? [])] as const;
      } catch (cause) {
        throw new Error(`The harness failed on ${summaryOf(program)}:\n${language.print(program)}`, { cause });
      }
    });
    for (const [key, loss] of found) losses.set(key, loss);
    appendFileSync(cacheFile, found.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
  }
  return keyed.map(([key]) => losses.get(key) ?? null);
}
