import { describe, expect, test } from 'vitest';
import { analyse } from '../support/analyse';
import { languages, twinsOf } from './twins';

describe.each(languages)('dispatch in %s', (language) => {
  test.each(twinsOf(language))('$title', async ({ files, mode }) => {
    const { verdicts, failures } = await analyse(files);
    expect(failures).toEqual([]);
    expect(
      verdicts.map((verdict) => verdict.mode),
      verdicts[0]?.reason,
    ).toEqual([mode]);
  });
});
