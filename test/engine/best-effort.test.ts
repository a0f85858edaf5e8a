import { expect, test } from 'vitest';
import { applyFix } from '../support/analyse';
import { casesOf } from '../support/cases';
import { reportOn } from '../support/judge-case';

async function markOf(name: string) {
  const { files = {} } = casesOf('failures').find((each) => each.name === name) ?? {};
  const { findings } = await reportOn(files);
  return { files, mark: findings.flatMap(({ fixes }) => fixes).find(({ title }) => title.includes('best-effort')) };
}

test.each(['notification-swallowed.cs', 'notification-swallowed.go'])('the mark makes %s safe', async (name) => {
  const { files, mark } = await markOf(name);
  const after = mark && (await reportOn(applyFix(files, mark)));
  expect(after?.verdicts.map(({ mode }) => mode)).toEqual(['at-least-once']);
});

test("it is not offered for a record's only work", async () => {
  expect((await markOf('error-by-another-name.go')).mark).toBeUndefined();
});
