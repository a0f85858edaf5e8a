import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { afterEveryEdit } from '../dotnet/fixes';
import { examplesIn } from '../lesson/examples';
import { python as lessonPython } from '../lesson/python';
import { snippetsOf } from '../snippets/snippets';
import { analyse, type Files } from '../support/analyse';
import { casesOf } from '../support/cases';
import { interpreter, python } from './program';

const compiler = `
import json, sys
def errors_in(files):
    try:
        for name, text in files.items():
            if name.endswith(".py"):
                compile(text, name, "exec")
        return []
    except SyntaxError as error:
        return [str(error)]
print(json.dumps([errors_in(files) for files in json.load(sys.stdin)]))
`;

function errorsIn(programs: readonly Files[]): string[][] {
  const { stdout } = spawnSync(interpreter, ['-c', compiler], { input: JSON.stringify(programs), encoding: 'utf8' });
  return z.array(z.array(z.string())).parse(JSON.parse(stdout));
}

const written = [
  ...snippetsOf('python').map(({ prefix, body }) => ({ name: prefix, files: python.wrap(body) })),
  ...examplesIn('python').map(({ name, body }) => ({ name, files: lessonPython.wrap(body) })),
  // Not the cases in python-3.14, whose syntax is newer than Debian's interpreter.
  ...casesOf('python'),
];
const edited = written.map(async ({ name, files }) =>
  afterEveryEdit(files, await analyse(files)).map((fix) => ({
    name: `${name} after “${fix.title}”`,
    files: fix.files,
  })),
);
const units = [...written, ...(await Promise.all(edited)).flat()];
const errors = errorsIn(units.map(({ files }) => files));

test.for(units.map(({ name }, index) => ({ name, found: errors[index] })))('$name compiles', ({ found }) => {
  expect(found).toEqual([]);
});

test('the compiler rejects an await outside a coroutine', () => {
  expect(errorsIn([python.wrap('await handle(key)')]).join()).toContain('outside function');
});
