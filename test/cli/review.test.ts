import { expect, test } from 'vitest';
import type { sarifLog } from '../../server/src/cli/formats/sarif';
import { gitRepository } from '../schemas/git-repository';
import { event, field } from '../schemas/judged';
import { repository, writeFiles } from '../workspace/scratch';
import { checkAsJson, oncewise } from './run';
import { consumeLine, losingWorker, project, retryingWorker, safeWorker } from './samples';

const inService = (name: string, code: string) => ({ [`${name}/App.csproj`]: project, [`${name}/Worker.cs`]: code });
const declared = (mode: string, code: string) => code.replace('while (', `// oncewise: ${mode}\nwhile (`);
const commitsFirst = safeWorker.replace(/( *await .*\n)( *consumer.*\n)/, '$2$1');
const scala = { 'feed/Feed.scala': 'import org.apache.kafka.clients.consumer.KafkaConsumer\n' };

test('--fail-on takes can-lose and unknown, and names what fails', async () => {
  const folder = repository({
    ...inService('lossy', commitsFirst),
    ...inService('meant', declared('at-most-once', commitsFirst)),
    ...inService('unsure', retryingWorker),
    ...scala,
  });
  const { status, stderr } = await oncewise(folder, 'check', '--fail-on', 'can-lose,unknown');
  expect(status).toBe(1);
  expect(stderr.match(/^--fail-on.*|(?<=^ {2})\w+/gm)).toEqual([
    '--fail-on can-lose fails in 1 place:',
    'lossy',
    '--fail-on unknown fails in 2 places:',
    'unsure',
    'feed',
  ]);
  expect((await oncewise(folder, 'check', 'meant', 'unsure', 'feed', '--fail-on', 'can-lose')).status).toBe(0);
  const typo = await oncewise(folder, 'check', '--fail-on', 'warning,canlose');
  expect([typo.status, typo.stderr]).toEqual([2, expect.stringContaining('can-lose, unknown')]);
});

test('a change shows in JSON, and before and after in Markdown', async () => {
  const folder = gitRepository({
    ...inService('billing', safeWorker),
    ...inService('audit', commitsFirst),
    'order.avsc': event(field('total')),
  });
  expect((await oncewise(folder, 'check', '--format', 'markdown')).stdout).toMatchInlineSnapshot(`
    "## Oncewise

    No verdict or schema changed against main. There are no new findings.

    Not listed, because the baseline has them too: 1 warning.
    "
  `);

  writeFiles(folder, {
    'billing/Worker.cs': losingWorker,
    'order.avsc': event(field('total'), field('tax')),
    ...scala,
  });
  expect((await checkAsJson(folder)).consumers.map(({ service, mode, was }) => [service, mode, was])).toEqual([
    ['audit', 'at-most-once', undefined],
    ['billing', 'at-most-once', 'at-least-once'],
  ]);
  const { status, stdout } = await oncewise(folder, 'check', '--format', 'markdown');
  expect(status).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "## Oncewise

    1 consumer and 1 schema changed against main. New findings: 3 errors.

    ### Consumers

    | Consumer | Before | After |
    | --- | --- | --- |
    | Worker in billing, on payments (billing/Worker.cs:12) | ✓ At-least-once | ✕ At-most-once at best · loses a record on a crash or when SaveAsync fails |

    ### Schemas

    | Schema | Before | After |
    | --- | --- | --- |
    | order.avsc | Version 1 | ✕ Refused under BACKWARD · against main |

    ### New findings

    - **error** \`guarantee-weakened\` at billing/Worker.cs:12: This consumer was at-least-once on main and is now "At-most-once at best · loses a record on a crash or when SaveAsync fails"; restore the guarantee, or declare the new mode.
    - **error** \`unawaited-handler\` at billing/Worker.cs:13: Nothing waits for SaveAsync, so StoreOffset can move the offset while it runs and a crash loses the record; wait for it first.
    - **error** \`schema-incompatible\` at order.avsc:15: New consumers cannot read old records, because those lack 'tax' and it has no default, so the registry refuses this under BACKWARD.

    Not listed, because the baseline has them too: 1 warning.

    ### Not read

    - In feed/Feed.scala:1: It uses org.apache.kafka.clients.consumer.KafkaConsumer, and Oncewise does not read Scala.
    "
  `);
});

test('a fingerprint outlives moved lines and another working folder, and SARIF has it with paths from the root', async () => {
  const folder = repository({ ...inService('services/a', losingWorker), ...inService('services/b', losingWorker) });
  const before = (await checkAsJson(folder)).findings.map(({ fingerprint }) => fingerprint);
  expect(new Set(before).size).toBe(2);

  writeFiles(folder, { 'services/b/Worker.cs': `\uFEFF// Moved.\n${losingWorker}`.replaceAll('\n', '\r\n\t') });
  const { stdout } = await oncewise(`${folder}/services/b`, 'check', '--format', 'sarif');
  expect((JSON.parse(stdout) as ReturnType<typeof sarifLog>).runs[0]?.results).toMatchObject([
    {
      partialFingerprints: { primaryLocationLineHash: before[1] },
      locations: [{ physicalLocation: { artifactLocation: { uri: 'services/b/Worker.cs' } } }],
    },
  ]);
  expect((await oncewise(`${folder}/services/b`, 'check', '--format', 'github')).stdout).toContain(
    `file=services/b/Worker.cs,line=${consumeLine + 2},`,
  );
});
