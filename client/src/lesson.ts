import { commands, TabInputWebview, Uri, ViewColumn, window, workspace, type Tab } from 'vscode';
import { isLessonLanguage, lessonLanguageOf } from '../../server/src/lesson/editions';

const ordinals = ['First', 'Second', 'Third', 'Fourth', 'Fifth', 'Sixth', 'Seventh', 'Eighth'];

/** The column in which a preview shows a page of the lesson. */
async function lessonColumn(folder: Uri): Promise<number | undefined> {
  const pages = (await workspace.fs.readDirectory(folder)).map(([name]) => name);
  const isLesson = ({ input, label }: Tab) =>
    input instanceof TabInputWebview &&
    input.viewType.endsWith('markdown.preview') &&
    label.split(' ').some((word) => pages.includes(word));
  return window.tabGroups.all.find(({ tabs }) => tabs.some(isLesson))?.viewColumn;
}

/** Opens a page of the shipped lesson beside the editor, or in the tab that has the lesson. A link supplies the arguments, so they are checked. */
export async function openLesson(extension: Uri, page?: unknown, anchor?: unknown, language?: unknown): Promise<void> {
  const name = typeof page === 'string' && /^\w[\w.-]*\.md$/.test(page) ? page : 'README.md';
  const fragment = typeof anchor === 'string' ? anchor : '';
  const inView = [window.activeTextEditor, ...window.visibleTextEditors].map((editor) =>
    lessonLanguageOf(editor?.document.languageId),
  );
  const edition = isLessonLanguage(language) ? language : (inView.find(Boolean) ?? 'csharp');
  const folder = Uri.joinPath(extension, 'dist', 'lesson', edition);
  // The preview takes no column: it reuses the one beside the active group, or else the one in it.
  const column = await lessonColumn(folder);
  const origin = column && ordinals[Math.max(0, column - 2)];
  if (origin) await commands.executeCommand(`workbench.action.focus${origin}EditorGroup`);
  const show = column === 1 ? 'markdown.showPreview' : 'markdown.showPreviewToSide';
  await commands.executeCommand(show, Uri.joinPath(folder, name).with({ fragment }));
}

/** The preview follows relative links and shows local pictures, which the extension's own page does not. */
export async function openManual(extension: Uri): Promise<void> {
  await commands.executeCommand('markdown.showPreview', Uri.joinPath(extension, 'docs', 'editor.md'));
}

/** The fault that "Get started" leads through, as an untitled copy that the user can fix. */
export async function openExample(extension: Uri): Promise<void> {
  const bytes = await workspace.fs.readFile(Uri.joinPath(extension, 'docs', 'get-started', 'PaymentWorker.cs.txt'));
  const document = await workspace.openTextDocument({ language: 'csharp', content: new TextDecoder().decode(bytes) });
  await window.showTextDocument(document, ViewColumn.Beside);
}
