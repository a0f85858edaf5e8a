import { build } from 'esbuild';
import { expect, test } from 'vitest';

/** Statements and expressions hold each other, so the files that lower them do too. */
const isOfLowering = (file: string): boolean => file.includes('/frontends/') && file.includes('/lower-');

test('no files import each other in a circle, outside a language’s lowering', async () => {
  const { metafile } = await build({
    entryPoints: ['server/src/cli/main.ts'],
    bundle: true,
    packages: 'external',
    platform: 'node',
    write: false,
    metafile: true,
  });
  const circles: string[][] = [];
  const done = new Set<string>();
  const visit = (file: string, way: readonly string[]): void => {
    if (way.includes(file)) circles.push(way.slice(way.indexOf(file)));
    if (way.includes(file) || done.has(file)) return;
    for (const { path } of metafile.inputs[file]?.imports ?? []) visit(path, [...way, file]);
    done.add(file);
  };
  visit('server/src/cli/main.ts', []);
  expect(done).toContain('server/src/engine/evaluate/evaluator.ts');
  expect(circles.filter((files) => !files.every(isOfLowering))).toEqual([]);
});
