import { stepName } from '../../kafka/consumer/verdict';
import type { ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { lossSeverity, step } from '../wording';

export const sharedConsumerCommits: Rule<ConsumerFacts> = {
  id: 'shared-consumer-commits',
  severity: 'warning',
  summary: 'Concurrent workers commit on one consumer, so one passes a record that another has not finished.',
  remedy: 'Give each worker its own consumer or its own partitions, or commit only up to the oldest unfinished record.',
  *check({ consumer }) {
    const { loop, moves, mode, poll, run } = consumer;
    const pools = loop.readers.filter(({ isConcurrent }) => isConcurrent);
    const byWorker = moves.find((move) => pools.some(({ around }) => around.has(move)));
    const move = byWorker ?? (loop.isConcurrent ? (moves.find(({ call }) => !call.isImplicit) ?? poll) : undefined);
    // A timer that commits on hand-over passes the records whatever the workers do.
    if (!move || mode !== 'no-guarantee' || run.commitsOnHandOver) return;
    const mover = stepName(move);
    yield {
      at: move.at,
      severity: lossSeverity(consumer),
      message: `Several workers call ${mover} on one consumer, so a quick one passes a record that a slow one has not finished, and a crash loses it; give each worker its own consumer or its own partitions.`,
      trace: [step(poll, 'records of one partition go to different workers from here')],
      timeline: [
        'One worker takes record 41, and another takes 42.',
        `42 is finished first, and ${mover} moves the offset to 43.`,
        'The process stops, so record 41 is never handled.',
      ],
    };
  },
};
