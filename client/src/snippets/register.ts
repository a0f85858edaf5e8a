import {
  commands,
  CompletionItem,
  CompletionItemKind,
  languages,
  Range,
  type Disposable,
  type Position,
  type TextDocument,
  type Uri,
} from 'vscode';
import type { Server } from '../server';
import { clientName, snippetLanguages } from './catalogue';
import { Offers } from './offers';
import { insertSafePattern } from './safe-pattern';

async function completionsAt(document: TextDocument, position: Position, offers: Offers): Promise<CompletionItem[]> {
  // A snippet is whole statements, so it starts a line. Its name has hyphens, which end the editor's own words.
  const [, word] = /^\s*(k[\w-]*|)$/i.exec(document.lineAt(position).text.slice(0, position.character)) ?? [];
  if (word === undefined) return [];
  const range = new Range(position.translate(0, -word.length), position);
  const { snippets } = await offers.of(document);
  const hasSeveralClients = new Set(snippets.map(clientName)).size > 1;
  return snippets.map((snippet, rank) => {
    const { prefix, name, description } = snippet;
    const { body, edits } = offers.editsOf(snippet, document, range.start);
    return Object.assign(
      new CompletionItem(hasSeveralClients ? `${clientName(snippet)}: ${prefix}` : prefix, CompletionItemKind.Snippet),
      {
        range,
        filterText: prefix,
        sortText: `kafka-${String(rank).padStart(3, '0')}`,
        detail: name,
        documentation: description,
        insertText: body,
        additionalTextEdits: edits,
      },
    );
  });
}

/** Snippets are completions of our own, since those that a manifest lists can neither be ranked nor add imports. */
export function registerSnippets(server: Server, extension: Uri): Disposable[] {
  const offers = new Offers(extension);
  return [
    server.onDidScan(({ roots }) => (offers.topics = roots.map(({ label }) => label))),
    languages.registerCompletionItemProvider(Object.keys(snippetLanguages), {
      provideCompletionItems: (document, position) => completionsAt(document, position, offers),
    }),
    commands.registerCommand('oncewise.insertSafePattern', () => insertSafePattern(offers, server)),
  ];
}
