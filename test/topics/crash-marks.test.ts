import { describe, expect, test } from 'vitest';
import { marksByLine } from '../../server/src/report/crash-mark';
import { Lines } from '../../server/src/workspace/lines';
import { analyse, sourcesOf, type Files } from '../support/analyse';
import { reportOnCase } from '../support/case-reports';
import { caseFolders, casesOf } from '../support/cases';

const walk = (files: Files) => analyse(files, { walksThrough: () => true });

/** Each marked line as its first call's name, then the mark. */
async function marksOf(settings: string, body: string): Promise<string[]> {
  const files = {
    'Worker.cs': `using Confluent.Kafka;
var consumer = new ConsumerBuilder<string, string>(new ConsumerConfig { GroupId = "g", ${settings} }).Build();
var producer = new ProducerBuilder<string, string>(new ProducerConfig()).Build();
while (true)
{
var record = consumer.Consume();
${body.replaceAll('; ', ';\n').replaceAll('{ ', '{\n')}
}`,
  };
  const lines = new Lines(sourcesOf(files));
  const [verdict] = (await walk(files)).verdicts;
  return marksByLine(verdict?.marks ?? [], ({ file, start }) => lines.lineOf(file, start)).map(
    ({ file, line, text }) => `${/\.(\w+)[(<]/.exec(lines.textOfLine(file, line))?.[1]} ${text}`,
  );
}

const manual = 'EnableAutoCommit = false';
const save = 'await db.SaveAsync(record.Message.Value);';
const commit = 'consumer.Commit(record);';
const handedOver = 'Consume ↻ crash here: it is handed over again';
const committed = 'Commit ✓ crash here: it is done and committed';
const again = '↻ crash here: it is handled again';

test.each<[string, string, string, string[]]>([
  [
    'work, then commit',
    manual,
    `${save} ${commit}`,
    [handedOver, 'SaveAsync ↻ crash or throw here: it is handled again', committed],
  ],
  [
    'commit, then work',
    manual,
    `${commit} ${save}`,
    [handedOver, 'Commit ✕ crash here: this record is lost', 'SaveAsync ✕ crash here: this record is lost'],
  ],
  [
    'a commit between two steps',
    manual,
    `${save} ${commit} await mail.SendAsync(record.Message.Value);`,
    [
      handedOver,
      'SaveAsync ↻ crash or throw here: it is handled again',
      'Commit ✕ crash here: this record is lost',
      'SendAsync ✕ crash here: this record is lost',
    ],
  ],
  [
    'the defaults',
    '',
    save,
    ['Consume ▲ crash here: this record can be lost', 'SaveAsync ▲ crash or throw here: this record can be lost'],
  ],
  [
    'each of two calls whose failure is swallowed',
    manual,
    `try { ${save} await mail.SendAsync(record.Message.Value); } catch (Exception) { } ${commit}`,
    [
      handedOver,
      ...['SaveAsync', 'SendAsync'].map((name) => `${name} ✕ throws here: the next commit passes it  ${again}`),
      committed,
    ],
  ],
  [
    'a dead letter',
    manual,
    `try { ${save} } catch (Exception) { await producer.ProduceAsync("dead", record.Message); } ${commit}`,
    [
      handedOver,
      `SaveAsync ${again}  ✓ throws here: it goes to the dead letter`,
      expect.stringMatching(/^ProduceAsync ↻/) as string,
      committed,
    ],
  ],
  [
    'a seek back',
    manual,
    `try { ${save} ${commit} } catch (Exception) { consumer.Seek(record.TopicPartitionOffset); }`,
    [handedOver, `SaveAsync ${again}  ↻ throws here: the consumer seeks back to it`, committed],
  ],
  ['no commit', manual, save, [expect.stringMatching(/^Consume \? crash here: nothing is committed/) as string]],
])('%s', async (_, settings, body, expected) => {
  expect(await marksOf(settings, body)).toEqual(expected);
});

test('no marks are made unless they are asked for', async () => {
  const [first] = casesOf('csharp').filter(({ wanted }) => wanted.verdict?.length);
  const { verdicts } = await analyse(first?.files ?? {});
  expect(verdicts.map(({ marks }) => marks)).toEqual([undefined]);
});

describe.each(caseFolders)('in %s', (folder) => {
  test('some step loses a record exactly where the verdict says that one can be lost', async () => {
    const mismatches = [];
    for (const given of casesOf(folder).filter(({ wanted }) => wanted.verdict?.length)) {
      for (const { canLose, mode, marks = [] } of (await reportOnCase(given)).verdicts) {
        const loses = marks.some(({ outcome }) => outcome === 'lost' || outcome === 'mayLose');
        if (marks.length === 0 || loses !== (canLose ?? false)) mismatches.push(`${given.name}: ${mode}`);
      }
    }
    expect(mismatches).toEqual([]);
  });
});
