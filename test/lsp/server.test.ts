import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { configuredWorker, losingWorker, project, safeWorker, settings, workLine } from '../cli/samples';
import { repository, scratch, writeFiles, type Files } from '../workspace/scratch';
import { Editor } from './editor';

const losing = 'At-most-once at best · loses a record on a crash or when SaveAsync fails';
const safe = 'At-least-once';

async function editing(text: string, others: Files = {}, options?: object) {
  const root = repository({ 'Worker.cs': text, ...others });
  const editor = await Editor.start(root, options);
  await editor.open('Worker.cs');
  return { editor, root };
}

async function fixesOfFirstFault(editor: Editor, name = 'Worker.cs') {
  const [fault] = await editor.faults(name);
  return fault ? editor.quickFixes(name, fault.range) : [];
}

describe('diagnostics', () => {
  test('arrive unasked, with the trace and a link into the lesson, and follow the typing', async () => {
    const { editor } = await editing(safeWorker);
    expect(await editor.faults('Worker.cs')).toEqual([]);
    await editor.type('Worker.cs', losingWorker);
    const shown = () => editor.lastPublished('Worker.cs').find(({ code }) => code === 'unawaited-handler');
    await expect.poll(shown, { timeout: 30_000 }).toBeDefined();
    expect(shown()?.range.start.line).toBe(workLine - 1);
    expect(shown()?.codeDescription?.href).toMatch(/^file:.*\/docs\/lesson\/.+\.md#.+/);
    expect(shown()?.relatedInformation?.[0]?.location.uri).toBe(editor.uriOf('Worker.cs'));
  });

  test('go when the document closes', async () => {
    const { editor } = await editing(losingWorker);
    expect(await editor.faults('Worker.cs')).toHaveLength(1);
    await editor.close('Worker.cs');
    await expect.poll(() => editor.lastPublished('Worker.cs'), { timeout: 30_000 }).toEqual([]);
  });

  test('follow .oncewise.json as it comes and goes, and point at its mistakes', async () => {
    const { editor, root } = await editing(losingWorker);
    expect(await editor.faults('Worker.cs')).toHaveLength(1);
    writeFiles(root, { '.oncewise.json': '{ "rules": { "unawaited-handler": "off" }, "nope": 1 }' });
    await editor.reportChangeOnDisk('.oncewise.json');
    expect(await editor.faults('Worker.cs')).toEqual([]);
    expect(editor.lastPublished('.oncewise.json')).toMatchObject([{ message: 'There is no key "nope".' }]);
    rmSync(`${root}/.oncewise.json`);
    await editor.reportChangeOnDisk('.oncewise.json');
    expect(await editor.faults('Worker.cs')).toHaveLength(1);
    expect(editor.lastPublished('.oncewise.json')).toEqual([]);
  });
});

describe('a lens', () => {
  test('follows a settings file on disk and in the editor', async () => {
    const { editor, root } = await editing(configuredWorker, {
      'App.csproj': project,
      'appsettings.json': settings(true),
    });
    expect(await editor.lenses('Worker.cs')).not.toEqual([safe]);
    writeFiles(root, { 'appsettings.json': settings(false) });
    await editor.reportChangeOnDisk('appsettings.json');
    expect(await editor.lenses('Worker.cs')).toEqual([safe]);
    await editor.open('appsettings.json', settings(true));
    expect(await editor.lenses('Worker.cs')).not.toEqual([safe]);
    await editor.close('appsettings.json');
    expect(await editor.lenses('Worker.cs')).toEqual([safe]);
  });

  test.each(['untitled:Untitled-1', 'file:///C%3A/My%20Shop/Caf%C3%A9.cs'])('shows in %s', async (uri) => {
    const editor = await Editor.start(scratch());
    await editor.open(uri, losingWorker);
    expect(await editor.lenses(uri)).toEqual([losing]);
    expect(await editor.faults(uri)).toHaveLength(1);
  });

  test("is not swayed by another root's settings", async () => {
    const service = (name: string, autoStore: boolean) => ({
      [`${name}/App.csproj`]: project,
      [`${name}/Worker.cs`]: configuredWorker,
      [`${name}/appsettings.json`]: settings(autoStore),
      [`${name}/.git/HEAD`]: '',
    });
    const editor = await Editor.start(scratch({ ...service('a', false), ...service('b', true) }));
    await editor.open('a/Worker.cs');
    await editor.open('b/Worker.cs');
    expect(await editor.lenses('a/Worker.cs')).toEqual([safe]);
    expect(await editor.lenses('b/Worker.cs')).toEqual([expect.not.stringContaining(safe)]);
  });
});

describe('a hover', () => {
  test('on a finding has the timeline, the remedy and the lesson', async () => {
    const { editor } = await editing(losingWorker, {}, { opensLesson: true });
    expect(await editor.hover('Worker.cs', 'SaveAsync')).toMatch(
      /^\*\*.*SaveAsync.*\[Lesson.+\]\(command:oncewise\.openLesson\?.+\n\n1\. .+\n2\. [^]+\*\*Remedy:\*\* .+\n\n> ./,
    );
  });

  test('on a verdict has the deciding settings and where they come from', async () => {
    const { editor } = await editing(safeWorker);
    const text = await editor.hover('Worker.cs', 'Consume(');
    expect(text).toMatch(/EnableAutoOffsetStore = \*\*false\*\* · \[Worker.+\]\(file:.+#L7\)/);
    expect(text).toContain('EnableAutoCommit = **true** · default');
  });

  test('on a setting has its default, and on other code nothing', async () => {
    const { editor } = await editing(safeWorker);
    expect(await editor.hover('Worker.cs', 'EnableAutoOffsetStore')).toContain('Default in this client: **true**');
    expect(await editor.hover('Worker.cs', 'public class')).toBeUndefined();
  });
});

describe('a quick-fix', () => {
  test('turns the verdict', async () => {
    const { editor } = await editing(losingWorker);
    expect(await editor.lenses('Worker.cs')).toEqual([losing]);
    const [waiting] = await fixesOfFirstFault(editor);
    // Waiting costs throughput, so the user has to choose it.
    expect(waiting?.isPreferred).toBe(false);
    await editor.apply(waiting);
    expect(await editor.lenses('Worker.cs')).toEqual([safe]);
  });

  test('source.fixAll applies the safe fixes, and no others', async () => {
    const { editor } = await editing(losingWorker.replace('Store = false', 'Store = true'));
    const top = { line: 0, character: 0 };
    const fixAll = () => editor.quickFixes('Worker.cs', { start: top, end: top }, 'source.fixAll');
    await editor.apply((await fixAll())[0]);
    expect(editor.textOf('Worker.cs')).toBe(losingWorker);
    expect(await fixAll()).toEqual([]);
  });

  test('edits the settings file', async () => {
    const { editor } = await editing(configuredWorker, { 'App.csproj': project, 'appsettings.json': settings(true) });
    await editor.open('appsettings.json');
    const fixes = [...(await fixesOfFirstFault(editor)), ...(await fixesOfFirstFault(editor, 'appsettings.json'))];
    await editor.apply(fixes.find((fix) => fix.isPreferred));
    expect(editor.textOf('appsettings.json')).toBe(settings(false));
    expect(await editor.lenses('Worker.cs')).toEqual([safe]);
  });

  test.each([
    ['line', '\r\n            // oncewise-disable-next-line unawaited-handler\r\n            _ ='],
    ['file', '// oncewise-disable unawaited-handler\r\nusing'],
  ])("disables a rule for the %s, in the file's own layout", async (scope, comment) => {
    const { editor } = await editing(losingWorker.replaceAll('\n', '\r\n'));
    await editor.apply((await fixesOfFirstFault(editor)).find(({ title }) => title.endsWith(`for this ${scope}`)));
    expect(editor.textOf('Worker.cs')).toContain(comment);
    expect(await editor.faults('Worker.cs')).toEqual([]);
  });
});
