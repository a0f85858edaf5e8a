// What the store and the operator do to a program, and how the trace of such a run is read.
//
// Every harness hands over records 0 to 3 of one partition, two to a batch. Its clock is virtual, and moves only when
// every thread and task is waiting. So all that can happen before a write ends does happen, however busy the machine.
import { partsOf, timeLimitOf, type Program } from './parts';

export const RECORDS = 4;

const USUAL_MS = 10;
/** Just over a hasty time limit, so that a record which queues behind this one still gets through in time. */
const LATE_MS = 300;
/** Longer than any program's time limits and back-offs together. */
const SLOW_MS = 1_000_000;
/** More than two nested retries make. The write then recovers, so that an endless retry ends. */
const FAULTY_ATTEMPTS = 12;

interface Schedule {
  /** The record that is treated badly. */
  readonly victim: number;
  readonly write: 'save' | 'index';
  readonly fault: 'healthy' | 'late' | 'slow' | 'failing' | 'slow and failing';
  /** How the dead-letter queue and the fallback store treat the victim. */
  readonly rescue: 'healthy' | 'slow' | 'failing';
  readonly stop: 'never' | 'hand-over' | 'write';
  /** The time limit, in milliseconds, that runs out before any other: a harness cuts it to 200. */
  readonly hastyLimit: number;
}

const healthy: Schedule = {
  victim: 0,
  write: 'save',
  fault: 'healthy',
  rescue: 'healthy',
  stop: 'never',
  hastyLimit: -1,
};

const writesOf = (program: Program): Schedule['write'][] =>
  program.steps.some(({ part }) => part === 'second-write') ? ['save', 'index'] : ['save'];

/** The healthy schedule comes first. */
export function schedulesOf(program: Program): Schedule[] {
  const hasRescue = program.steps.some((step) => 'then' in step && /dead-letter|fallback/.test(step.then));
  const rescues = hasRescue ? (['healthy', 'failing', 'slow'] as const) : (['healthy'] as const);
  const limits = partsOf(program)
    .filter((part) => 'wait' in part && part.wait.startsWith('timed'))
    .map((part) => timeLimitOf(program, part) * 1000);
  const faults = (['slow', 'failing'] as const).flatMap((fault) => rescues.map((rescue) => ({ fault, rescue })));
  const troubles: Partial<Schedule>[] = [
    ...faults,
    ...limits.flatMap((hastyLimit) => faults.map((fault) => ({ ...fault, hastyLimit }))),
    ...limits.map((hastyLimit) => ({ fault: 'late', hastyLimit }) as const),
    { fault: 'slow and failing' },
    { stop: 'write' },
    ...limits.flatMap((hastyLimit) =>
      (['healthy', 'slow'] as const).map((fault) => ({ stop: 'write', fault, hastyLimit }) as const),
    ),
    { stop: 'write', fault: 'failing' },
    ...(hasRescue ? [{ stop: 'write', fault: 'failing', rescue: 'failing' } as const] : []),
  ];
  const ofVictim = (victim: number): Schedule[] => [
    ...writesOf(program).flatMap((write) => troubles.map((trouble) => ({ ...healthy, victim, write, ...trouble }))),
    { ...healthy, victim, stop: 'hand-over' },
  ];
  return [healthy, ...ofVictim(0), ...ofVictim(1)];
}

/** As the harnesses read it: `victim,write,attempts,milliseconds,fails,rescue milliseconds,rescue fails,stop,limit`. */
export function encode({ victim, write, fault, rescue, stop, hastyLimit }: Schedule): string {
  const lengthOf = (kind: string) => (kind.includes('slow') ? SLOW_MS : kind === 'late' ? LATE_MS : USUAL_MS);
  const behaviour = (kind: string) => [lengthOf(kind), kind.includes('failing')];
  return [victim, write, FAULTY_ATTEMPTS, ...behaviour(fault), ...behaviour(rescue), stop, hastyLimit].join();
}

function describe({ victim, write, fault, rescue, stop }: Schedule): string {
  return [
    `the ${write} of record ${victim} is ${fault}`,
    ...(rescue === 'healthy' ? [] : [`its dead letter or fallback is ${rescue}`]),
    ...(stop === 'never' ? [] : [`the process is told to stop at its ${stop}`]),
  ].join(', and ');
}

/** A trace lists finished writes and moves of the offset in order, such as `save:0 commit:1 rescue:1 commit:2`. */
function passesUnfinishedWork(trace: string, writes: readonly string[]): boolean {
  const seen = new Set<string>();
  const isFinished = (record: number) =>
    seen.has(`rescue:${record}`) || writes.every((write) => seen.has(`${write}:${record}`));
  return trace.split(' ').some((event) => {
    seen.add(event);
    const [kind, offset] = event.split(':');
    return kind === 'commit' && !Array.from({ length: Number(offset) }, (_, record) => record).every(isFinished);
  });
}

/** The first schedule under which the program lost a record, in words, or null if it lost none. */
export function lossIn(program: Program, traces: readonly string[]): string | null {
  const schedules = schedulesOf(program);
  if (traces.length !== schedules.length) throw new Error(`${traces.length} traces of ${schedules.length} schedules`);
  for (const [index, schedule] of schedules.entries()) {
    const trace = traces[index] ?? '';
    if (passesUnfinishedWork(trace, writesOf(program))) return `${describe(schedule)} (${trace})`;
  }
  // A program that does nothing loses nothing, and must not pass for a safe one.
  if (!traces[0]?.includes(`commit:${RECORDS}`)) throw new Error(`a healthy run did not finish: ${traces[0]}`);
  return null;
}
