import { expect, test } from 'vitest';
import { losingWorker, project, safeWorker } from '../cli/samples';
import { gitRepository } from '../schemas/git-repository';
import { Editor } from './editor';

test('a weakened guarantee shows as one types, and its fix takes it away', async () => {
  const editor = await Editor.start(gitRepository({ 'App.csproj': project, 'Worker.cs': safeWorker }));
  await editor.open('Worker.cs');
  expect(await editor.lenses('Worker.cs')).toEqual(['At-least-once']);

  await editor.type('Worker.cs', losingWorker);
  expect(await editor.lenses('Worker.cs')).toEqual([expect.stringMatching(/^At-most.* · was at-least-once on main$/)]);
  const [fault, ...others] = await editor.faults('Worker.cs');
  expect([fault?.code, ...others.map(({ code }) => code)]).toEqual(['guarantee-weakened', 'unawaited-handler']);

  const fixes = fault ? await editor.quickFixes('Worker.cs', fault.range) : [];
  expect(fixes.map(({ title }) => title)).toContain('Declare this consumer at-most-once');
  await editor.apply(fixes[0]);
  expect([await editor.lenses('Worker.cs'), await editor.faults('Worker.cs')]).toEqual([['At-least-once'], []]);
});
