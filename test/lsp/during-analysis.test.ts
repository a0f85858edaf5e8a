import { expect, test } from 'vitest';
import { CancellationToken } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { merge } from '../../server/src/analysis/results';
import { Lesson } from '../../server/src/lesson/lesson';
import { Answers } from '../../server/src/lsp/answers';
import { LessonLinks } from '../../server/src/lsp/lesson-links';
import { Session } from '../../server/src/lsp/session';
import type { SnapshotData } from '../../server/src/lsp/snapshot';
import type { Thread } from '../../server/src/lsp/threads/thread';
import type { Finding } from '../../server/src/report/finding';

const [file, uri, text] = ['/shop/Worker.cs', 'file:///shop/Worker.cs', 'Poll();\nSave();\n'];
const at = { file, start: 8, end: 14 };
const finding: Finding = {
  ...{ rule: 'unawaited-handler', severity: 'error', message: 'Nothing waits', at },
  ...{ consumers: [], trace: [], timeline: [] },
  fixes: [{ title: 'Wait', edits: [{ ...at, newText: 'await Save()' }] }],
};

const threadThat = (run: (name: string, argument: never) => Promise<unknown>) =>
  ({ run, isBusy: true, interrupt() {} }) as Pick<Thread, 'run' | 'isBusy' | 'interrupt'>;

/** The first analysis finds one fault, and the second never ends. */
async function editing() {
  const data: SnapshotData = {
    analysis: merge([{ findings: [finding] }]),
    texts: new Map([[file, text]]),
    documents: new Map([[file, { uri, version: 1 }]]),
    ...{ schemaFiles: new Set(), configFiles: new Map() },
  };
  const results = [data];
  const documents = threadThat(() => new Promise((resolve) => results.length > 0 && resolve(results.pop())));
  const trials = threadThat((_, { fixes }: Pick<Finding, 'fixes'>) => Promise.resolve(fixes));
  const session = new Session(documents, { walkedFile: () => undefined, analysed() {}, failed() {} });
  const document = TextDocument.create(uri, 'csharp', 1, text);
  session.update(document);
  await session.current();
  const links = new LessonLinks(new Lesson('/no/lesson'), {});
  const answers = new Answers({ get: () => document }, session, { documents, trials }, links, {});
  const placeAt = (line: number) => {
    const position = { line, character: 1 };
    return { textDocument: { uri }, position, range: { start: position, end: position }, context: { diagnostics: [] } };
  };
  return {
    session,
    type: (now: string) => session.update(TextDocument.update(document, [{ text: now }], 2)),
    hover: async (line: number) => JSON.stringify(await answers.hover(placeAt(line))),
    actions: async (line: number) =>
      (await answers.codeActions(placeAt(line), CancellationToken.None))?.map(({ title }) => title),
  };
}

test('a hover and a quick-fix do not wait for the analysis of another file', async () => {
  const { session, hover, actions } = await editing();
  const other = TextDocument.create('file:///billing/Other.cs', 'csharp', 1, '');
  session.update(other);
  void session.current();
  expect(await hover(1)).toContain('Nothing waits');
  expect(await hover(1)).not.toContain('before your last edit');
  session.update(TextDocument.update(other, [{ text: 'x' }], 2));
  expect(await actions(1)).toContain('Wait');
});

test('after an edit a hover follows its code, and says that it is old', async () => {
  const { type, hover, actions } = await editing();
  type(`// a new line\n${text}`);
  expect(await hover(2)).toMatch(/before your last edit.*Nothing waits/);
  expect([await hover(0), await hover(1)]).toEqual(['null', 'null']);
  expect(await actions(1)).toEqual([]);
});

test('a fix for a text that has changed is never offered', async () => {
  const { type, hover, actions } = await editing();
  type(`// a new line\n${text}`);
  const offered = actions(2);
  await hover(2);
  await hover(2);
  expect(await Promise.race([offered, hover(2).then(() => 'still waiting')])).toBe('still waiting');
});

test('an edit interrupts the analysis of the text before it, and the next one follows', async () => {
  const dataAt = (version: number): SnapshotData => ({
    analysis: merge([]),
    documents: new Map([[file, { uri, version }]]),
    ...{ texts: new Map(), schemaFiles: new Set(), configFiles: new Map() },
  });
  const document = TextDocument.create(uri, 'csharp', 1, text);
  let end: (result: 'interrupted') => void = () => undefined;
  // Only the analysis of the second version is slow.
  const run = () =>
    new Promise((resolve) => (document.version === 2 ? (end = resolve) : resolve(dataAt(document.version))));
  const thread = { ...threadThat(run), interrupt: () => end('interrupted') };
  const session = new Session(thread, { walkedFile: () => undefined, analysed() {}, failed() {} });
  session.update(document);
  await session.current();
  session.update(TextDocument.update(document, [{ text: 'a' }], 2));
  const answer = session.current();
  await new Promise(setImmediate);
  session.update(TextDocument.update(document, [{ text: 'ab' }], 3));
  expect((await answer).versionOf(file)).toBe(3);
});
