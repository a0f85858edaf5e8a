import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import type { sarifLog } from '../../server/src/cli/formats/sarif';
import { spawnOncewise } from '../cli/run';
import { losingWorker } from '../cli/samples';
import { casesOf } from '../support/cases';
import { repository } from '../workspace/scratch';

const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

function validRunOn(files: Record<string, string>) {
  const log = JSON.parse(spawnOncewise(repository(files), 'check', '--format', 'sarif').stdout) as ReturnType<
    typeof sarifLog
  >;
  const [run] = log.runs;
  validate(log);
  expect(validate.errors).toBeNull();
  return run;
}

test('a clean run is valid SARIF', () => {
  expect(validRunOn({})?.results).toEqual([]);
});

test('findings, traces, fixes and problems are valid SARIF', () => {
  const cases = casesOf('csharp').flatMap(({ name, files }) =>
    Object.entries({ 'App.csproj': '<Project />', ...files }).map(([file, text]) => [`${name}/${file}`, text] as const),
  );
  const run = validRunOn({
    ...Object.fromEntries(cases),
    'Café [1]/100% #1.cs': losingWorker,
    'broken.avsc': '{ "type": "record" }',
    '.oncewise.json': '{ "rulez": {} }',
  });
  expect(new Set(run?.results.map(({ ruleId }) => ruleId)).size).toBeGreaterThan(25);
  expect(run?.invocations[0]?.executionSuccessful).toBe(false);
});
