import { ProgressLocation, window, type QuickPickItem } from 'vscode';
import { topicMapRequest } from '../../../server/src/lsp/protocol';
import { distinctBy } from '../../../server/src/support/groups';
import type { Server } from '../server';
import { clientName, type Snippet } from './catalogue';
import type { Offers } from './offers';

interface Fear extends QuickPickItem {
  /** The snippets that answer it, best first. Without any, every snippet is offered. */
  readonly prefixes?: readonly string[];
}

const fears: readonly Fear[] = [
  {
    label: 'Losing a record',
    detail: 'At-least-once: after a crash, a record can be handled again.',
    prefixes: [
      'kafka-listener-manual-ack',
      'kafka-at-least-once-store',
      'kafka-at-least-once-commit',
      'kafka-batch-commit',
    ],
  },
  {
    label: 'Handling a record twice',
    detail: 'At-most-once: a crash or a failure loses the record.',
    prefixes: ['kafka-at-most-once'],
  },
  {
    label: 'Both, and the work writes to Kafka',
    detail: 'Effectively-once: the output and the offset go into one transaction.',
    prefixes: ['kafka-effectively-once'],
  },
  {
    label: 'Both, and the work writes to a database',
    detail: "An inbox: the event's id and its effect go into one transaction.",
    prefixes: ['kafka-inbox'],
  },
  { label: 'Something else…', detail: 'Choose among all snippets.' },
];

/** A large workspace's first scan is not worth a longer wait: the topic can be typed. */
const SCAN_WAIT_IN_MS = 8000;

async function choose(
  { prefixes }: Fear,
  snippets: readonly Snippet[],
  used: readonly string[],
): Promise<Snippet | undefined> {
  const fitting =
    prefixes &&
    distinctBy(
      prefixes.flatMap((prefix) => snippets.filter((each) => each.prefix === prefix)),
      clientName,
    );
  const own = used.flatMap((client) => fitting?.filter((each) => each.client === client) ?? []);
  const sure = own[0] ?? (fitting?.length === 1 && used.length === 0 ? fitting[0] : undefined);
  if (sure) return sure;
  const items = (fitting ?? snippets).map((snippet) => ({
    snippet,
    label: clientName(snippet),
    description: snippet.prefix,
    detail: snippet.description,
  }));
  const placeHolder =
    fitting && used.length > 0 ? "The project's client has no such pattern. Take another's?" : 'Which one?';
  return (await window.showQuickPick(items, { placeHolder, matchOnDescription: true }))?.snippet;
}

/** Asks what must not happen, and inserts the loop that prevents it. */
export async function insertSafePattern(offers: Offers, server: Server): Promise<void> {
  const editor = window.activeTextEditor;
  const { snippets = [], used = [] } = editor ? await offers.of(editor.document) : {};
  if (!editor || snippets.length === 0)
    return void window.showInformationMessage(
      'Open a C#, Java, Kotlin, Python, Go, TypeScript or JavaScript file first.',
    );
  // The scan finds the project's topics while the user chooses.
  const scan = server
    .start()
    .then((client) => client.sendRequest(topicMapRequest, {}))
    .catch(() => undefined);
  const offered = fears.filter(({ prefixes }) => !prefixes || snippets.some(({ prefix }) => prefixes.includes(prefix)));
  const fear = await window.showQuickPick(offered, { placeHolder: 'What must not happen?' });
  const snippet = fear && (await choose(fear, snippets, used));
  if (!snippet) return;
  const patience = new Promise((resolve) => setTimeout(resolve, SCAN_WAIT_IN_MS));
  await window.withProgress({ location: ProgressLocation.Window, title: 'Finding topics' }, () =>
    Promise.race([scan, patience]),
  );

  const { body, edits } = offers.editsOf(snippet, editor.document, editor.selection.start);
  // One step for Undo.
  const addImports = () =>
    editor.edit((builder) => edits.forEach(({ range, newText }) => builder.insert(range.start, newText)), {
      undoStopBefore: true,
      undoStopAfter: false,
    });
  if (edits.length > 0) await addImports();
  await editor.insertSnippet(body, editor.selection, { undoStopBefore: edits.length === 0, undoStopAfter: true });
}
