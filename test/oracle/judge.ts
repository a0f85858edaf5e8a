// Compares what the command line says of programs with what they did.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { cli as ownCli } from '../cli/build';
import { chunksOf, inScratchFolder, writeFiles, type Language } from './language';
import type { Program } from './parts';
import { lossesOf } from './truth';

const cli = path.resolve(process.env.ORACLE_CLI ?? ownCli);

interface Consumer {
  readonly file: string;
  readonly mode: string;
  readonly canLose: boolean | null;
  readonly reason: string;
  readonly doubts?: readonly { readonly note: string }[];
}

interface Report {
  readonly consumers: readonly Consumer[];
  readonly findings: readonly { file: string; line: number; rule: string; severity: string; message: string }[];
}

export type Outcome = 'right' | 'undecided' | 'falsely safe' | 'falsely lossy' | 'not found';

export interface Judgement {
  readonly program: Program;
  readonly text: string;
  readonly loss: string | null;
  readonly report: Report;
  readonly outcome: Outcome;
}

export const isWrong = ({ outcome }: Judgement): boolean => outcome !== 'right' && outcome !== 'undecided';

/** One process checks many programs, each as an application of its own. */
function reportsOn(language: Language, texts: readonly string[]): Report[] {
  return inScratchFolder((folder) => {
    texts.forEach((text, index) => {
      writeFiles(path.join(folder, `service${index}`), { ...language.project, [language.sourceFile]: text });
    });
    const { stdout, stderr } = spawnSync(process.execPath, [cli, 'check', '.', '--format', 'json'], {
      cwd: folder,
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    if (!stdout) throw new Error(`${cli} gave no report on ${folder}:\n${stderr}`);
    const { consumers, findings } = JSON.parse(stdout) as Report;
    return texts.map((_, index) => {
      const isHere = ({ file }: { file: string }) => file.startsWith(`service${index}/`);
      return { consumers: consumers.filter(isHere), findings: findings.filter(isHere) };
    });
  });
}

function outcomeOf({ consumers, findings }: Report, loses: boolean): Outcome {
  if (!consumers.length) return 'not found';
  const modes = consumers.map(({ mode }) => mode);
  if (loses) {
    // A record that is given up after its retries leaves the mode at-least-once, and `canLose` admits the loss.
    if (consumers.some(({ canLose }) => canLose === false)) return 'falsely safe';
    return consumers.some(({ canLose }) => canLose) ? 'right' : 'undecided';
  }
  const isAccused =
    modes.some((mode) => ['at-most-once', 'no-guarantee', 'untracked'].includes(mode)) ||
    findings.some(({ severity }) => severity === 'error');
  if (isAccused) return 'falsely lossy';
  return modes.includes('unknown') ? 'undecided' : 'right';
}

/** Judges programs of one language, and each text only once. */
export class Judge {
  private readonly byText = new Map<string, Omit<Judgement, 'program'>>();
  readonly seconds = { running: 0, analysing: 0 };

  constructor(readonly language: Language) {}

  judge(programs: readonly Program[]): Judgement[] {
    const printed = programs.map((program) => [this.language.print(program), program] as const);
    const fresh = new Map(printed.filter(([text]) => !this.byText.has(text)));
    const texts = [...fresh.keys()];
    const losses = this.timed('running', () => lossesOf(this.language, [...fresh.values()]));
    const reports = this.timed('analysing', () =>
      chunksOf(texts, 500).flatMap((chunk) => reportsOn(this.language, chunk)),
    );
    reports.forEach((report, index) => {
      const [text = '', loss = null] = [texts[index], losses[index]];
      this.byText.set(text, { text, loss, report, outcome: outcomeOf(report, loss !== null) });
    });
    return printed.flatMap(([text, program]) => {
      const judged = this.byText.get(text);
      return judged ? [{ ...judged, program }] : [];
    });
  }

  private timed<Result>(phase: keyof Judge['seconds'], action: () => Result): Result {
    const start = performance.now();
    const result = action();
    this.seconds[phase] += (performance.now() - start) / 1000;
    return result;
  }
}
