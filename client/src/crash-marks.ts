import {
  commands,
  DecorationRangeBehavior,
  MarkdownString,
  Range,
  ThemeColor,
  Uri,
  window,
  type Disposable,
  type TextEditor,
} from 'vscode';
import { contributes } from '../../package.json';
import {
  crashMarksNotification,
  walkThroughCommand,
  walkThroughRequest,
  type ShownMark,
} from '../../server/src/lsp/protocol';
import { outcomes, signs, type Outcome } from '../../server/src/report/crash-mark';
import type { Server } from './server';
import { tick } from './tour';

/** A gutter icon is an image, which cannot use a theme's colour, so it takes that colour's default. */
function iconOf(outcome: Outcome, theme: 'light' | 'dark'): Uri {
  const colour = contributes.colors.find(({ id }) => id === `oncewise.${outcome}`)?.defaults[theme] ?? '';
  const text = `<text x="8" y="13" text-anchor="middle" font-family="sans-serif" font-size="14" font-weight="bold" fill="${colour.startsWith('#') ? colour : '#8b8b8b'}">`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16">${text}${signs[outcome]}</text></svg>`;
  return Uri.parse(`data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}`);
}

/** The crash walk-through: a click on a verdict puts each step's sign in the gutter, and its text after the line. */
export function registerCrashMarks(server: Server): Disposable[] {
  const types = outcomes.map((outcome) => ({
    outcome,
    sign: window.createTextEditorDecorationType({
      rangeBehavior: DecorationRangeBehavior.ClosedClosed,
      light: { gutterIconPath: iconOf(outcome, 'light') },
      dark: { gutterIconPath: iconOf(outcome, 'dark') },
    }),
    type: window.createTextEditorDecorationType({
      // The mark stays at the end of its line while text is typed there.
      rangeBehavior: DecorationRangeBehavior.ClosedOpen,
      overviewRulerColor: new ThemeColor(`oncewise.${outcome}`),
      after: {
        margin: '0 0 0 2ch',
        color: new ThemeColor(`oncewise.${outcome}`),
        fontWeight: outcome === 'lost' ? 'bold' : undefined,
        // The workbench's smaller font tells a mark from code, and keeps it on the screen. No option sets a font.
        textDecoration: 'none; font-family: system-ui, sans-serif; font-size: 0.85em',
      },
    }),
  }));
  let marks: readonly ShownMark[] = [];

  function paint(editor: TextEditor): void {
    const { document } = editor;
    const own = marks.filter(({ uri }) => Uri.parse(uri).toString() === document.uri.toString());
    const isStale = ({ version = document.version, line }: ShownMark) =>
      version !== document.version || line >= document.lineCount;
    // Newer marks are on their way, and until then the editor moves the old ones with the text.
    if (own.some(isStale)) return;
    for (const { outcome, type, sign } of types) {
      const lines = own
        .filter((mark) => mark.outcome === outcome)
        .map(({ line, text }) => ({ text, range: document.lineAt(line).range }));
      // An extension can give the gutter no hover, so the whole line has it.
      editor.setDecorations(
        sign,
        lines.map(({ range, text }) => ({ range, hoverMessage: new MarkdownString().appendText(text) })),
      );
      editor.setDecorations(
        type,
        lines.map(({ range: { end }, text }) => ({
          range: new Range(end, end),
          renderOptions: { after: { contentText: text.replaceAll(' ', '\u00a0') } },
        })),
      );
    }
  }

  function show(next: readonly ShownMark[]): void {
    marks = next;
    window.visibleTextEditors.forEach(paint);
  }

  async function toggle(uri?: unknown, position?: unknown): Promise<void> {
    const editor = window.activeTextEditor;
    const { line = 0, character = 0 } = editor?.selection.active ?? {};
    const params =
      typeof uri === 'string'
        ? { uri, position }
        : { uri: editor?.document.uri.toString() ?? '', position: { line, character } };
    const isConsumer = await (await server.running)?.sendRequest<boolean>(walkThroughRequest, params);
    if (isConsumer) await tick('hasWalkedThrough');
    else void window.showInformationMessage('Put the cursor in the loop or the listener of a Kafka consumer first.');
  }

  server.beforeStart((client) => {
    client.onNotification(crashMarksNotification, (params: { marks: ShownMark[] }) => show(params.marks));
    // A server that starts again has forgotten the walk-through.
    client.onDidChangeState(() => show([]));
  });
  return [
    ...types.flatMap(({ type, sign }) => [type, sign]),
    commands.registerCommand(walkThroughCommand, toggle),
    window.onDidChangeVisibleTextEditors((editors) => editors.forEach(paint)),
  ];
}
