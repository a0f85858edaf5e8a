import { describe, expect, test } from 'vitest';
import { reportOnCase } from '../support/case-reports';
import { caseFolders, casesOf } from '../support/cases';
import { faultsOf } from '../support/judge-case';

describe.each(caseFolders)('%s', (folder) => {
  test.each(casesOf(folder))('$name', async (given) => {
    expect(await faultsOf(given, await reportOnCase(given))).toEqual([]);
  });
});
