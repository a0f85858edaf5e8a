import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../workspace/scratch';
import { estate, hostileTopic, secret } from './estate';
import { oncewise, spawnOncewise } from './run';

test('the table ranks the consumers of several repositories, names their owners, and holds no formula', async () => {
  const folder = estate();
  const { status, stderr } = await oncewise(folder, 'report', 'back', 'front', '--output', 'audit.csv');
  expect([status, stderr]).toEqual([0, expect.stringContaining('back/feed/Feed.scala')]);
  const table = readFileSync(`${folder}/audit.csv`, 'utf8').trimEnd().split('\r\n');
  const columns = table.map((line) => line.split(',')).map((cells) => [0, 1, 2, 9, 11].map((at) => cells[at]).join());
  expect(columns).toEqual([
    'repository,service,owners,mode,risk',
    "back,warehouse,'@acme/stock ops@example.com,at-most-once,Loses on a crash",
    'front,search,,no-guarantee,Loses on a failure or a stop',
    "back,alerts,'@acme/platform,at-least-once,Drops some records",
    "back,stream,'@acme/platform,not-analysed,Not known",
    "back,api,'@acme/platform,at-least-once,Loses nothing",
  ]);
  expect(table[2]).toContain(`,'${hostileTopic},`);
});

test('the page has the answer, the map and what was not read, and no markup, secret or path from the machine', () => {
  const folder = estate();
  const { stdout } = spawnOncewise(folder, 'report');
  for (const part of ['3 of 5 consumers can lose records', '>front/api<', '>back/api<', 'does not read Scala'])
    expect(stdout).toContain(part);
  for (const part of ['<img', secret, folder]) expect(stdout).not.toContain(part);
});

test('an output that cannot be written is named', async () => {
  const { status, stderr } = await oncewise(scratch(), 'report', '--output', 'gone/audit.html');
  expect([status, stderr]).toEqual([2, 'error: Cannot write "gone/audit.html": its folder does not exist.\n']);
});
