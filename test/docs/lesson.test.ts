// The parts of the lesson that one wrapped example cannot show: changes against git, and the table of clients.
import { expect, test } from 'vitest';
import { profiles } from '../../server/src/kafka/clients/profiles';
import { historyRules } from '../../server/src/rules/history';
import { examplesIn, pages } from '../lesson/examples';
import { gitRepository } from '../schemas/git-repository';
import { findingsOf } from '../topics/project';
import { writeFiles } from '../workspace/scratch';

/** One side of a diff, as a C# program. */
const sideOf = (diff: string, dropped: '+' | '-') => ({
  'Program.cs': `using Confluent.Kafka;\n${diff
    .split('\n')
    .flatMap((line) => (line.startsWith(dropped) ? [] : line.slice(2)))
    .join('\n')}`,
});

test.each(historyRules)('$id fires on its wrong change, and not on its right one', async ({ id }) => {
  const counts = [];
  for (const { body } of examplesIn('diff').filter(({ wrong, right }) => [...wrong, ...right].includes(id))) {
    const root = gitRepository(sideOf(body, '+'));
    writeFiles(root, sideOf(body, '-'));
    counts.push((await findingsOf(id, root)).length);
  }
  expect(counts).toEqual([1, 0]);
});

test.each(profiles)('the table of defaults agrees with the profile of $id', ({ id, settings }) => {
  const rows = pages.find(({ name }) => name === 'clients.md')?.text.split('\n') ?? [];
  const cells = rows.findLast((row) => row.startsWith(`| \`${id}\` `))?.split(/ *\| */);
  const [reset, isolation, acks, idempotence] = [
    'auto.offset.reset',
    'isolation.level',
    'acks',
    'enable.idempotence',
  ].map((key) => settings.find((spec) => spec.key === key)?.default);
  const idempotent = idempotence === true ? 'on' : idempotence === false ? 'off' : 'none';
  expect(cells?.slice(2, 6)).toEqual([reset, String(isolation).replace('read_', ''), String(acks), idempotent]);
});
