import type { KafkaMessage } from 'kafkajs';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { compileFunction } from 'node:vm';
import type { Plan } from '../../crash/protocol';
import { nestPackages } from './nest';
import { Run, WorkFailure } from './run';
import { watchedKafka } from './watched-kafka';

const [, , nestFolder] = process.argv;

/** Starts every run of a plan side by side. A program is a CommonJS file that exports `main`. */
function start(run: Run): void {
  const packages: Record<string, unknown> = {
    kafkajs: { Kafka: watchedKafka(run) },
    ...(nestFolder === undefined ? {} : nestPackages(nestFolder, run)),
    given: { work: ({ key }: KafkaMessage) => run.work(String(key)) },
  };
  const module = { exports: { main: () => Promise.reject<void>(new Error('The program exports no main.')) } };
  const load = compileFunction(readFileSync(run.own.program, 'utf8'), ['require', 'module']);
  Reflect.apply(load, undefined, [(name: string) => packages[name], module]);
  module.exports.main().catch((error: Error) => run.end('threw', error));
}

// A rejection that nobody handles would end the process, so it ends that run.
process.on('unhandledRejection', (error) => {
  if (!(error instanceof WorkFailure)) throw error;
  error.run.end('threw', error);
});

// The test ends this process with SIGKILL. Should the test die first, standard input closes.
createInterface({ input: process.stdin })
  .once('line', (line) => {
    const plan = JSON.parse(line) as Plan;
    for (const own of plan.runs) start(new Run(plan, own));
  })
  .once('close', () => process.exit(1));
