import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { version } from '../../package.json';

test("the changelog's first section is that of the version being built", () => {
  const changelog = readFileSync(`${import.meta.dirname}/../../CHANGELOG.md`, 'utf8');
  expect(/^## (.+)/m.exec(changelog)?.[1]).toBe(version);
});
