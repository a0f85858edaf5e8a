import { describe, expect, test } from 'vitest';
import { Lesson } from '../../server/src/lesson/lesson';
import { schemaRules } from '../../server/src/rules/schema-rules';
import { avro } from '../../server/src/schemas/avro/format';
import type { LinkedSchema } from '../../server/src/schemas/format';
import { jsonSchema } from '../../server/src/schemas/json-schema/format';
import { protobuf } from '../../server/src/schemas/protobuf/format';
import type { SchemaSettings } from '../../server/src/schemas/settings';
import { lessonFolder, pages } from '../lesson/examples';
import { snippetBody, snippetsOf } from '../snippets/snippets';
import { judged, judgeIn, type Judged } from './judged';

/** By the language of a block: how its text becomes a whole file, and how that is judged. */
const notations = {
  json: { judge: judged, whole: (fields: string) => `{"type": "record", "name": "LoanOpened", "fields": ${fields}}` },
  proto: {
    judge: judgeIn(protobuf, '/loan.proto'),
    whole: (fields: string) => `syntax = "proto3";\nmessage LoanOpened {\n${fields}}`,
  },
  avdl: { judge: judgeIn(avro, '/loan.avdl'), whole: (text: string) => text },
};

/**
 * A section's `version` blocks are the history of its `wrong=RULE` and `right=RULE` blocks, and may carry settings.
 * A `copy` block is another service's.
 */
const examples = pages
  .filter(({ name }) => name.startsWith('schema-'))
  .flatMap(({ text }) => text.split(/^## /m))
  .flatMap((section) =>
    Object.entries(notations).flatMap(([language, { judge, whole }]) => {
      const fences = section.matchAll(new RegExp(`^\`\`\`${language} (\\w+)(.*)\n([^]*?)^\`\`\``, 'gm'));
      const blocks = [...fences].map(([, mark, rest = '', body = '']) => ({ mark, rest, text: whole(body) }));
      const marked = (...marks: string[]) => blocks.filter(({ mark = '' }) => marks.includes(mark));
      const pairs = marked('version')
        .flatMap(({ rest }) => rest.match(/\S+/g) ?? [])
        .map((pair) => pair.split('='));
      const settings = Object.fromEntries(pairs) as SchemaSettings;
      const copies = marked('copy').map(({ text }) => ({
        schema: judge([text]).report.schema,
        service: 'reminders',
        consumers: [],
      }));
      return marked('wrong', 'right').map(({ mark, rest, text }) => {
        const result: Judged<LinkedSchema> = judge([...marked('version').map((it) => it.text), text], settings, copies);
        return { mark, rule: rest.slice(1), result };
      });
    }),
  );

describe.each(schemaRules)('$id', ({ id }) => {
  const marked = (mark: string) =>
    examples.filter((it) => it.mark === mark && it.rule === id).map(({ result }) => result);

  test('has a section whose opening fits a hover', () => {
    expect(new Lesson(lessonFolder).forRule(id)?.opening).toMatch(/^[A-Z].{80,450}\.$/);
  });

  test('fires on its wrong example, and each fix removes a finding and leaves an accepted schema', () => {
    expect(marked('wrong')).not.toEqual([]);
    for (const result of marked('wrong')) {
      expect(result.of(id)).not.toEqual([]);
      for (const fix of result.of(id).flatMap(({ fixes }) => fixes)) {
        const fixed = result.fixedWith(fix);
        expect(fixed.of(id).length).toBeLessThan(result.of(id).length);
        expect(fixed.report.accepted[fixed.report.mode]).toBe(true);
      }
    }
  });

  test('leaves its right example clean', () => {
    expect(marked('right').map((result) => [...result.of(id), ...result.faults])).toEqual([[]]);
  });
});

test.each(snippetsOf('avro'))('the snippet $prefix has no finding', ({ prefix, body }) => {
  const isWhole = body.includes('"namespace"');
  const whole = snippetsOf('avro').find((it) => it.prefix === 'avro-event')?.body ?? '';
  const text = isWhole ? body : whole.replace(/\s*\]\s*\}$/, (end) => `,${body}${end}`);
  expect(judged([text], { role: prefix === 'avro-key' ? 'key' : 'value' }).findings).toEqual([]);
});

test.each([
  ['avdl', 'avdl-event', judgeIn(avro, '/event.avdl')],
  ['protobuf', 'proto-event', judgeIn(protobuf, '/event.proto')],
  ['json-schema', 'json-schema-event', judgeIn(jsonSchema, '/event.json')],
])('the %s snippet %s is an event with a whole envelope', (language, prefix, judge) => {
  expect(judge([snippetBody(language, prefix)])).toMatchObject({
    findings: [],
    report: { typeNames: ['OrderPlaced'] },
  });
});
