import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseConfig } from '../../server/src/config/parse-config';
import { readSettings } from '../../server/src/frontends/java/settings-files';
import { readSettingsFile } from '../../server/src/settings/formats';
import { leavesOf } from '../../server/src/settings/tree';
import type { Span } from '../../server/src/report/span';
import { cut, edited, textEdit } from './edits';
import { runs } from './runs';

const config = `{
  // Every key.
  "rules": { "unregistered-json": "off", "implicit-offset-reset": "error" },
  "exclude": ["samples/**", "{a,b}/[0-9]*.cs"],
  "against": "origin/release",
  "assume": [{ "files": "billing/**", "settings": { "enable.auto.commit": false } }],
  "topics": { "order-state": { "compacted": true, "transactional": true } },
  "schemas": [{ "files": ["schemas/order*.avsc"], "compatibility": "FULL", "topic": "orders", "role": "value" }],
}`;

const json = '{\n  "Kafka": { "GroupId": "billing", "Topics": ["a", "b"], "Acks": -1, "Auto": null }, // note\n}';

const properties = `# note
spring.kafka.consumer.group-id=billing
spring.kafka.properties[sasl.jaas.config]: a \\
  b
#---
topic = \${TOPIC:orders}`;

const yaml = `base: &base
  group-id: billing # note
spring:
  kafka:
    consumer: { <<: *base, "[a.b]": 'c' }
    topics:
      - |
        orders
---
? [a, b]
: !!str \${TOPIC:orders}`;

const damaged = (text: string) =>
  fc.oneof(
    {
      weight: 5,
      arbitrary: fc.array(fc.oneof(cut, textEdit), { maxLength: 4 }).map((edits) => edits.reduce(edited, text)),
    },
    fc.string({ unit: 'binary' }),
    fc.json(),
  );

const outside = (spans: readonly Span[], text: string) =>
  spans.filter(({ start, end }) => !(0 <= start && start <= end && end <= text.length));

function expectUsableConfig(text: string): void {
  const parsed = parseConfig('/w/.oncewise.json', text, '/w');
  const file = '/w/billing/Worker.cs';
  expect([parsed.excludes(file), parsed.assumedSettings(file), parsed.schemaSettings(file)]).not.toContain(undefined);
  expect(
    outside(
      parsed.problems.map(({ at }) => at),
      text,
    ),
  ).toEqual([]);
}

test('any text gives a usable configuration', () => {
  fc.assert(fc.property(damaged(config), expectUsableConfig), runs(200));
});

test('any glob gives a usable configuration', () => {
  const glob = fc.string({ unit: fc.constantFrom(...'a./\\*?[]{}()!+@|,-^$: ') });
  fc.assert(
    fc.property(glob, (files) => expectUsableConfig(JSON.stringify({ exclude: [files], schemas: [{ files }] }))),
    runs(200),
  );
});

const leavesIn = (file: string, text: string) =>
  readSettingsFile(file, text).documents.flatMap((document) => leavesOf(document).map(([, leaf]) => leaf));

test.each([
  ['appsettings.json', json, leavesIn],
  ['app.toml', '[kafka]\ngroup = "g"\ntopics = ["a", { b = 1 }]\n[[c]]\nd.e = true\n', leavesIn],
  ['app.ini', '; note\n[kafka]\ngroup = g\n', leavesIn],
  ['.env', '# note\nexport GROUP="g"\nTOPIC=a # b\n', leavesIn],
  ['application.properties', properties, (file: string, text: string) => readSettings(file, text).flat()],
  ['application.yml', yaml, (file: string, text: string) => readSettings(file, text).flat()],
])('any %s is read, with places inside it', (name, sample, read) => {
  const property = fc.property(damaged(sample), (text) => {
    const spans = read(`/w/${name}`, text).flatMap(({ at, keyAt }) => [at, keyAt]);
    expect(outside(spans, text)).toEqual([]);
  });
  fc.assert(property, runs(200));
});
