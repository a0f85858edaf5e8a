// What the manuals of 0.1.0 and 0.2.0 told users to write and to read. Add to these lists, and take nothing away without
// an upgrade step in CHANGELOG.md.
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import type { JsonReport } from '../../server/src/cli/formats/json';
import { commit, git, gitRepository } from '../schemas/git-repository';
import { event, field } from '../schemas/judged';
import { repository, writeFiles } from '../workspace/scratch';
import { checkAsJson, faultsIn, oncewise, spawnOncewise } from './run';
import { configuredWorker, consumeLine, losingWorker, project, safeWorker } from './samples';

const words = (text: string): string[] => text.trim().split(/\s+/);
const service = (name: string, code: string) => ({ [`${name}/App.csproj`]: project, [`${name}/Worker.cs`]: code });

const ruleIds = words(`
  unawaited-handler commit-before-handler auto-offset-store store-offset-throws failure-skips-record
  close-commits-unprocessed retries-exhausted-skip batch-committed-early partial-batch-commit commit-off-by-one
  offset-never-committed committed-offset-ignored implicit-offset-reset unstable-group-id handler-outlasts-timeout
  consumer-not-closed ack-mode-mismatch output-not-confirmed offsets-outside-transaction abort-without-rewind
  read-uncommitted repeatable-side-effect in-memory-dedup dedup-outside-transaction unordered-processing mode-mismatch
  ineffective-config idempotence-conflict invalid-config weak-acks retries-without-idempotence missing-flush
  serializer-mismatch transaction-lifecycle missing-abort abort-on-fatal-error commit-not-retried
  unstable-transactional-id shared-transactional-id regenerated-event-id side-effect-in-transaction key-without-identity
  unregistered-json group-renamed json-contract-changed avro-invalid schema-incompatible replay-unsafe
  rename-with-default identity-field-changed missing-identity-field key-schema-changed meaning-changed rollout-unsafe
  incomplete-envelope

  consume-not-looped consumer-dies-silently field-number-reused field-number-unreserved guarantee-weakened
  json-name-changed key-ignored-by-partitioner namespace-changed null-record-field outbox-not-confirmed
  poison-pill-blocks producer-not-drained publish-before-db-commit reader-cannot-read schema-invalid send-result-ignored
  shared-consumer-commits unused-suppression`);

test('every rule id and every level can still be configured', async () => {
  const levels = words('error warning info hint off');
  const rules = Object.fromEntries(ruleIds.map((id, index) => [id, levels[index % levels.length]]));
  expect((await checkAsJson(repository({ '.oncewise.json': JSON.stringify({ rules }) }))).problems).toEqual([]);
});

test('every key of the configuration still has its effect', async () => {
  const folder = gitRepository({ 'schemas/order.avsc': event(field('total'), field('tax')) });
  git(folder, 'tag', 'v2.3.0');
  commit(folder, {
    '.oncewise.json': `{
      // With comments, and a comma at the end.
      "rules": { "unregistered-json": "off", "implicit-offset-reset": "error" },
      "exclude": ["samples/**"],
      "assume": [{ "files": "billing/**", "settings": { "enable.auto.commit": true, "enable.auto.offset.store": false } }],
      "topics": { "order-state": { "compacted": true, "transactional": true } },
      "against": "v2.3.0",
      "schemas": [{
        "files": ["schemas/order*.avsc"], "compatibility": "BACKWARD_TRANSITIVE", "rollout": "producers-first",
        "role": "value", "identity": "tax", "topic": "payments",
      }],
    }`,
    'schemas/order.avsc': event(field('total')),
    ...service('samples', losingWorker),
    ...service('billing', configuredWorker),
    ...service('fresh', safeWorker.replace('AutoOffsetReset = AutoOffsetReset.Earliest, ', '')),
    ...service(
      'state',
      safeWorker
        .replace('payments', 'order-state')
        .replace('GroupId', 'IsolationLevel = IsolationLevel.ReadUncommitted, GroupId'),
    ),
  });
  const { problems, consumers, schemas, findings } = await checkAsJson(folder);
  expect(problems).toEqual([]);
  expect(consumers.map(({ file, mode }) => `${file} ${mode}`)).toEqual(
    ['billing', 'fresh', 'state'].map((name) => `${name}/Worker.cs at-least-once`),
  );
  expect(schemas).toMatchObject([{ mode: 'BACKWARD_TRANSITIVE', against: 'v2.3.0', status: 'changed' }]);
  expect(findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(
    expect.arrayContaining([
      'error implicit-offset-reset',
      'warning read-uncommitted',
      'error rollout-unsafe',
      'error identity-field-changed',
    ]),
  );
});

test('extends, calls and handlers are still accepted', async () => {
  const calls = words('runs-callback starts-callback waits observes').map((does) => ({ match: 'Acme.Jobs.*', does }));
  const handlers = words('dead-letter retry stop skip').flatMap((onFailure) => [
    { implements: 'Acme.Bus.IHandler', method: 'HandleAsync', commits: 'after-handler', onFailure },
    { annotation: 'com.acme.bus.Consumes', commits: 'before-handler', onFailure },
  ]);
  const folder = repository({
    'shared.json': JSON.stringify({ calls, handlers }),
    '.oncewise.json': '{ "extends": "./shared.json" }',
  });
  expect((await checkAsJson(folder)).problems).toEqual([]);
});

test('comments still silence a finding and declare a mode', async () => {
  const above = (code: string, comment: string) => losingWorker.replace(code, `${comment}\n${code}`);
  const report = await checkAsJson(
    repository({
      ...service('line', above('_ =', '// oncewise-disable-next-line unawaited-handler, weak-acks -- a metric')),
      ...service('file', above('public class', '// oncewise-disable unawaited-handler')),
      ...service('meant', above('while (', '// oncewise: at-most-once')),
      ...service('wrong', above('while (', '// oncewise-disable unawaited-handler\n// oncewise: at-least-once')),
    }),
  );
  expect(faultsIn(report)).toEqual([expect.stringMatching(/^wrong\/.* mode-mismatch$/)]);
  expect(report.consumers.map(({ mode }) => mode)).toEqual(Array(4).fill('at-most-once'));
});

test('the JSON report still has every field', async () => {
  const folder = gitRepository({ 'order.avsc': event(field('total')) });
  writeFiles(folder, {
    ...service('billing', losingWorker),
    'views/app.py':
      'import faust\napp = faust.App("a", broker="kafka://kafka")\n@app.agent("orders")\nasync def on(orders): pass\n',
    '.oncewise.json': '{ "rulez": {} }',
  });
  const { status, stdout } = await oncewise(folder, 'check', '--format', 'json');
  const { consumers, unanalysed, schemas, findings, problems } = JSON.parse(stdout) as JsonReport;
  const range = 'file line column endLine endColumn';
  const finding = findings.find(({ rule }) => rule === 'unawaited-handler');
  const entries: [object | undefined, string][] = [
    [consumers[0], 'file line client mode canLose canRepeat drops label reason topics group instance'],
    [consumers[0], 'service losesOn doubts trusted'],
    [schemas[0], 'name'],
    [finding, 'fingerprint'],
    [finding?.fixes[0], 'applicability'],
    [unanalysed[0], 'file line framework'],
    [schemas[0], 'file mode versions accepted rollout status label caveats against'],
    [finding, `rule severity message ${range} consumers trace timeline fixes`],
    [finding?.consumers[0], 'file line'],
    [finding?.trace[0], 'file line note'],
    [finding?.fixes[0], 'title edits'],
    [finding?.fixes[0]?.edits[0], `${range} newText`],
    [problems[0], `severity message ${range}`],
  ];
  for (const [entry, fields] of entries)
    expect(Object.keys(entry ?? {})).toEqual(expect.arrayContaining(words(fields)));
  expect(consumers[0]).toMatchObject({ line: consumeLine, client: 'confluent-dotnet', canLose: true });
  expect(status).toBe(2);
});

test.each([
  ['check --format pretty --fail-on info --include-tests', 1, 'tests/Worker.cs'],
  ['check billing --format github --fail-on warning', 1, '::error file=billing/Worker.cs'],
  ['check billing --format sarif --config quiet.json --fail-on error', 0, '"version": "2.1.0"'],
  ['check --new-only --against main', 0, 'At-most-once'],
  ['compat order.v1 order.v2', 1, 'FULL_TRANSITIVE'],
  ['compat order.v1 order.v2 --mode FORWARD --format json', 0, '"producers-first"'],
  ['explain', 0, 'unawaited-handler'],
  ['explain at-least-once', 0, 'At-least-once'],
  [`explain billing/Worker.cs:${consumeLine}`, 0, 'crash here'],
  ['map --include-tests --config quiet.json', 0, 'flowchart'],
])('oncewise %s still exits with %d', (command, status, shown) => {
  const folder = gitRepository({
    ...service('billing', losingWorker),
    ...service('tests', losingWorker),
    'quiet.json': '{ "rules": { "unawaited-handler": "off" } }',
    'order.v1': event(field('total')),
    'order.v2': event(field('total'), field('tax')),
  });
  const run = spawnOncewise(folder, ...words(command));
  expect([run.status, run.stdout]).toEqual([status, expect.stringContaining(shown)]);
});

test('key bindings and themes still find their commands and colours', () => {
  const { commands, colors } = manifest.contributes;
  const released = words(`
    openLesson schemaActions walkThrough checkWorkspace showMap openExample insertSafePattern
    lost mayLose unknown again safe`);
  expect([...commands.map(({ command }) => command), ...colors.map(({ id }) => id)]).toEqual(
    expect.arrayContaining(released.map((name) => `oncewise.${name}`)),
  );
});
