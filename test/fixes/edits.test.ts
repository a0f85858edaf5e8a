import { describe, expect, test } from 'vitest';
import { disableFixes } from '../../server/src/lsp/disable-fixes';
import { Lines } from '../../server/src/workspace/lines';
import { safeWorker, unawaitedCall } from '../cli/samples';
import { pathOf, applyFix, sourcesOf, type Files } from '../support/analyse';
import { casesOf } from '../support/cases';
import { reportOn } from '../support/judge-case';

/** Inputs on which an edit is easily wrong. */

async function fixesOf(rule: string, files: Files) {
  const { fixes = [] } = (await reportOn(files)).findings.find((finding) => finding.rule === rule) ?? {};
  return fixes.map((fix) => ({ ...fix, files: applyFix(files, fix) }));
}

const spring = (yaml: string, body = 'store.save(value); ack.acknowledge();', ack = ', Acknowledgment ack'): Files => ({
  'pom.xml': '<project />',
  'src/main/resources/application.yml': yaml,
  'src/main/java/Worker.java': `import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.support.Acknowledgment;
@org.springframework.stereotype.Component class Worker {
  Store store;
  KafkaTemplate<String, String> template;
  @KafkaListener(topics = "orders", groupId = "billing") void on(String value${ack}) {
    ${body}
  }
}`,
});

describe('a setting in YAML', () => {
  const kafka = 'spring:\n  kafka:\n';
  test.each([
    ['an empty key', `${kafka}    listener:\n`, '      ack-mode: manual\n'],
    ['an alias', `x: &l\n  concurrency: 2\n${kafka}    listener: *l\n`, '    listener.ack-mode: manual\n'],
    ['a merge', `x: &k\n  listener:\n    type: single\n${kafka}    <<: *k\n`, '    listener.ack-mode: manual\n'],
    [
      'a comment',
      `${kafka}    listener:\n      # Two pods.\n      concurrency: 2 # each\n`,
      '      ack-mode: manual\n',
    ],
  ])('is added after %s', async (_, yaml, added) => {
    const [fix] = await fixesOf('ack-mode-mismatch', spring(yaml));
    expect(fix?.files['src/main/resources/application.yml']).toBe(yaml + added);
  });

  test('keeps its placeholder', async () => {
    const [fix] = await fixesOf('ack-mode-mismatch', spring(`${kafka}    listener:\n      ack-mode: \${ACK:batch}\n`));
    expect(fix?.files['src/main/resources/application.yml']).toContain('ack-mode: ${ACK:manual}\n');
  });
});

test('a title says which write a wait for a send lets repeat', async () => {
  const files = spring('', 'store.debit(value);\n    template.send("out", value);', '');
  expect((await fixesOf('output-not-confirmed', files))[0]?.title).toBe('Wait for the delivery; debit can now repeat');
});

const python = (body: string): Files => ({
  'worker.py': `#!/usr/bin/env python
# -*- coding: utf-8 -*-
import json
from confluent_kafka import Consumer
from storage import store

consumer = Consumer({"group.id": "billing", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
${body.replace(/^/gm, '    ')}
`,
});
const [commit, save] = ['consumer.commit(message=record)', 'store.save(record.value())'];

test('statements that share a line are not taken apart', async () => {
  const fixes = await fixesOf('commit-before-handler', python(`${commit}; ${save}`));
  expect(fixes.map(({ title }) => title)).toEqual(['Declare this consumer at-most-once']);
});

test('comments move with their statement', async () => {
  const commented = `# Mark it.\n${commit}  # at once`;
  const [fix] = await fixesOf('commit-before-handler', python(`${commented}\n${save}`));
  expect(fix?.files).toEqual(python(`${save}\n${commented}`));
});

test('neither a rethrow nor a seek lets bad JSON stop the consumer', async () => {
  const files = python(
    `try:\n    store.save(json.loads(record.value()))\nexcept Exception as error:\n    print(error)\n${commit}`,
  );
  const [, rethrow, ...others] = await fixesOf('failure-skips-record', files);
  expect(others).toEqual([]);
  expect((await reportOn(rethrow?.files ?? {})).verdicts).toMatchObject([
    { mode: 'at-least-once', drops: ['a record that cannot be parsed'] },
  ]);
});

test('a comment that disables a rule goes above joined lines, and below a coding line', async () => {
  const files = python(`done = \\\n    ${commit}\n${save}`);
  const [finding] = (await reportOn(files)).findings;
  const [line, whole] = (finding ? disableFixes(finding, new Lines(sourcesOf(files))) : []).map((fix) =>
    applyFix(files, fix),
  );
  expect(line?.['worker.py']).toContain('# oncewise-disable-next-line commit-before-handler\n    done = \\\n');
  expect(whole?.['worker.py']?.split('\n')[2]).toBe('# oncewise-disable commit-before-handler');
  expect((await reportOn(line ?? files)).findings).toEqual([]);
});

test('a line that is added to a block does not run into an #endregion', async () => {
  const work = `try { Save(record); } catch (Exception) {\n#region Log\nConsole.WriteLine();\n#endregion\n}`;
  const fixes = await fixesOf('failure-skips-record', {
    'Worker.cs': safeWorker.replace(`await ${unawaitedCall};`, work),
  });
  const rethrow = fixes.find(({ title }) => title.startsWith('Rethrow'));
  expect(rethrow?.files['Worker.cs']).toContain('Console.WriteLine();\nthrow;\n#endregion\n}');
});

test('no fix in Go adds a panic', async () => {
  const panicsIn = (text: string) => text.match(/panic\(|log\.Fatal|return \.\.\./g)?.length ?? 0;
  const added: { name: string; panics: number }[] = [];
  for (const { name, files } of casesOf('go').filter(({ wanted }) => wanted.expect)) {
    const texts = new Map(Object.entries(files).map(([file, text]) => [pathOf(file), text]));
    for (const { edits } of (await reportOn(files)).findings.flatMap(({ fixes }) => fixes)) {
      // A fix may move the user's own `log.Fatal`.
      const removed = edits.map(({ file, start, end }) => texts.get(file)?.slice(start, end));
      added.push({ name, panics: panicsIn(edits.map(({ newText }) => newText).join()) - panicsIn(removed.join()) });
    }
  }
  expect(added.length).toBeGreaterThan(50);
  expect(added.filter(({ panics }) => panics > 0)).toEqual([]);
});
