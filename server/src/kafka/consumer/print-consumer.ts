import type { FlowPrinter } from '../../flow/print';
import { section } from '../../support/outline';
import type { Evaluated } from '../application';
import type { Consumer } from './consumer';
import { printPaths } from './print-paths';

/** The flow as it is sliced to one consumer, then that of each thread which takes its records off a queue. */
export function printConsumerFlow({ loop }: Consumer, print: FlowPrinter): string[] {
  return [
    ...print.flow(loop.slice.flow),
    ...loop.readers.flatMap(({ queue, slice }) =>
      section(`thread that reads ${print.location(queue)}`, print.flow(slice.flow)),
    ),
  ];
}

/** Its hazards and paths, under each way to fill in what the code does not show. */
export function printConsumerPaths(consumer: Consumer, print: FlowPrinter, { failures }: Evaluated): string[] {
  // So that things have the same numbers as in the flow.
  printConsumerFlow(consumer, print);
  return consumer.runs.flatMap((run) =>
    section(`${run.mode} with ${JSON.stringify(run.mechanics)}, implementation ${run.guess + 1}`, [
      ...run.hazards.map(({ kind, passing }) => `hazard ${kind}, at ${print.head(passing)}`),
      ...printPaths(consumer.loop, run, failures, print),
    ]),
  );
}
