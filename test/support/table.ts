import { expect, test } from 'vitest';
import type { Files } from './analyse';
import { faultsOf } from './judge-case';
import { takePins } from './pins';

/**
 * A case in one line: what it shows, then `MODES RULE…` as it must be reported, then its code. The first rule's fixes
 * are tried too; `=> MODES` says that it must have one, and what that gives.
 */
export type Row = readonly [name: string, expected: string, code: string | Files];

export function testRows(rows: readonly Row[], wrap: (code: string) => Files): void {
  test.each(rows)('%s', async (name, expected, code) => {
    const [outcome = '', fixed] = expected.split(' => ');
    const [modes = '', ...rules] = outcome.split(' ');
    const wanted = {
      verdict: modes === 'none' ? [] : modes.split(','),
      expect: rules,
      clean: [],
      fixed: fixed?.split(','),
    };
    const faults = await faultsOf({ name, ...takePins(typeof code === 'string' ? wrap(code) : code), wanted });
    expect(faults, faults.join('; ')).toEqual([]);
  });
}
