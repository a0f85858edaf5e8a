import { describe, expect, test } from 'vitest';
import { go } from '../go/program';
import { judge, modesIn } from '../lesson/judge';
import { kotlin } from '../lesson/kotlin';
import { languages } from '../lesson/languages';
import { javascript } from '../node/program';
import { python } from '../python/program';
import { promisedModes } from './promises';
import { snippetsOf, tabStop } from './snippets';

describe.each([...languages, kotlin, python, go, javascript])('$id snippets', (language) => {
  describe.each(snippetsOf(language.id))('$prefix', ({ prefix, template, body }) => {
    test('has no finding, not even a hint', async () => {
      const { findings } = await judge(language, language.wrap(body));
      expect(findings.map(({ rule, message }) => `${rule}: ${message}`)).toEqual([]);
    });

    test('gets the mode that its name promises', async () => {
      const report = await judge(language, language.wrap(body));
      expect(modesIn(report)).toEqual(promisedModes[prefix]);
      expect(report.verdicts.flatMap(({ drops }) => drops)).toEqual([]);
    });

    test('has tab stops, each with one default', () => {
      const stops = [...template.matchAll(tabStop)];
      expect(stops.length).toBeGreaterThan(0);
      expect(new Set(stops.map(([stop]) => stop)).size).toBe(new Set(stops.map(([, number]) => number)).size);
    });
  });
});
