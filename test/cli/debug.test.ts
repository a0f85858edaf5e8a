import { expect, test } from 'vitest';
import { repository } from '../workspace/scratch';
import { oncewise } from './run';
import { consumeLine, losingWorker } from './samples';

const swallowing = `from confluent_kafka import Consumer
import store

consumer = Consumer({"group.id": "billing", "enable.auto.commit": False})
consumer.subscribe(["payments"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    try:
        store.put(record.value())
    except Exception:
        print("failed")
    consumer.commit(message=record, asynchronous=False)
`;

const files = { 'Worker.cs': losingWorker, 'worker.py': swallowing, 'Plain.cs': 'class Plain {}', 'notes.txt': '' };

// After a change of the engine, read the difference, then renew these with `vitest -u`.
test.for(['ir', 'flow', 'paths'].flatMap((stage) => [`${stage} Worker.cs:${consumeLine}`, `${stage} worker.py:11`]))(
  'debug %s',
  async (args) => {
    const { status, stdout } = await oncewise(repository(files), 'debug', ...args.split(' '));
    expect(status).toBe(0);
    expect(stdout).toMatchSnapshot();
  },
);

test.each([
  ['flow Plain.cs:1', /no consumer at Plain\.cs:1/],
  ['ir Plain.cs:1', /no function at Plain\.cs:1/],
  ['ir Gone.cs:1', /Cannot read "Gone\.cs"/],
  ['ir notes.txt:1', /Cannot read "notes\.txt" as source code/],
  ['paths Worker.cs', /FILE:LINE/],
  ['tree Worker.cs:1', /ir, flow, paths/],
])('debug %s fails plainly', async (args, message) => {
  const { status, stderr } = await oncewise(repository(files), 'debug', ...args.split(' '));
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
