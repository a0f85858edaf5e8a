import { describe, expect, test } from 'vitest';
import { examplesIn } from './examples';
import { errorsAndWarnings, judge, modesIn, rulesIn } from './judge';
import { lessonLanguages } from './languages';

describe.each(lessonLanguages)('$id examples', (language) => {
  const examples = examplesIn(language.id);
  const reportOn = (body: string) => judge(language, language.wrap(body));

  for (const { name, body, wrong, right, modes } of examples) {
    test.each(wrong)(`${name} breaks %s`, async (rule) => {
      expect(rulesIn(await reportOn(body))).toContain(rule);
    });

    test.each(right)(`${name} is clean, and keeps %s`, async (rule) => {
      const report = await reportOn(body);
      expect(errorsAndWarnings(report)).toEqual([]);
      expect(rulesIn(report)).not.toContain(rule);
    });

    test.each(modes)(`${name} is %s`, async (mode) => {
      expect(modesIn(await reportOn(body))).toEqual([mode]);
    });
  }
});
