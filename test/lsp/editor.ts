import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import * as lsp from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { uriOfPath } from '../../server/src/lsp/uris';
import { briefCli } from '../cli/build';

/** The least editor that can drive `oncewise lsp`. Documents go by their path below `root`, or by a whole URI. */
export class Editor {
  private readonly documents = new Map<string, TextDocument>();
  private readonly published = new Map<string, lsp.Diagnostic[]>();

  private constructor(
    private readonly root: string,
    readonly connection: lsp.ProtocolConnection,
  ) {
    connection.onNotification(lsp.PublishDiagnosticsNotification.type, ({ uri, diagnostics }) => {
      this.published.set(uri, diagnostics);
    });
  }

  static async start(root: string, initializationOptions?: object): Promise<Editor> {
    const server = spawn(process.execPath, [...briefCli, 'lsp'], { stdio: ['pipe', 'pipe', 'inherit'] });
    const connection = lsp.createProtocolConnection(server.stdout, server.stdin);
    onTestFinished(() => {
      connection.dispose();
      server.kill();
    });
    const editor = new Editor(root, connection);
    connection.listen();
    const params = { processId: null, rootUri: uriOfPath(root), capabilities: {}, initializationOptions };
    await connection.sendRequest(lsp.InitializeRequest.type, params);
    await connection.sendNotification(lsp.InitializedNotification.type, {});
    return editor;
  }

  uriOf(name: string): string {
    return name.includes(':') ? name : uriOfPath(`${this.root}/${name}`);
  }

  async open(name: string, text = readFileSync(`${this.root}/${name}`, 'utf8')): Promise<void> {
    const textDocument = { uri: this.uriOf(name), languageId: 'csharp', version: 1, text };
    this.documents.set(textDocument.uri, TextDocument.create(textDocument.uri, 'csharp', 1, text));
    await this.connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument });
  }

  async close(name: string): Promise<void> {
    const textDocument = { uri: this.uriOf(name) };
    await this.connection.sendNotification(lsp.DidCloseTextDocumentNotification.type, { textDocument });
  }

  async type(name: string, text: string): Promise<void> {
    const document = this.documentOf(name);
    const { uri, version } = TextDocument.update(document, [{ text }], document.version + 1);
    await this.connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, {
      textDocument: { uri, version },
      contentChanges: [{ text }],
    });
  }

  async reportChangeOnDisk(name: string): Promise<void> {
    const changes: lsp.FileEvent[] = [{ uri: this.uriOf(name), type: lsp.FileChangeType.Changed }];
    await this.connection.sendNotification(lsp.DidChangeWatchedFilesNotification.type, { changes });
  }

  async lenses(name: string): Promise<(string | undefined)[]> {
    const lenses = await this.connection.sendRequest(lsp.CodeLensRequest.type, {
      textDocument: { uri: this.uriOf(name) },
    });
    return (lenses ?? []).map((lens) => lens.command?.title);
  }

  /** The errors and warnings now shown. The server publishes before it answers, so a request waits for them. */
  async faults(name: string): Promise<lsp.Diagnostic[]> {
    await this.lenses(name);
    return this.lastPublished(name).filter(({ severity = 1 }) => severity <= lsp.DiagnosticSeverity.Warning);
  }

  lastPublished(name: string): lsp.Diagnostic[] {
    return this.published.get(this.uriOf(name)) ?? [];
  }

  async hover(name: string, word: string): Promise<string | undefined> {
    const params = { textDocument: { uri: this.uriOf(name) }, position: this.positionOf(name, word) };
    const hover = await this.connection.sendRequest(lsp.HoverRequest.type, params);
    return hover && lsp.MarkupContent.is(hover.contents) ? hover.contents.value : undefined;
  }

  async quickFixes(
    name: string,
    range: lsp.Range,
    kind: string = lsp.CodeActionKind.QuickFix,
  ): Promise<lsp.CodeAction[]> {
    const context = { diagnostics: [], only: [kind] };
    const params = { textDocument: { uri: this.uriOf(name) }, range, context };
    return ((await this.connection.sendRequest(lsp.CodeActionRequest.type, params)) ?? []) as lsp.CodeAction[];
  }

  /** Applies an action to the open documents, and refuses one that was made for another version. */
  async apply(action: lsp.CodeAction | undefined): Promise<void> {
    if (!action?.edit?.documentChanges) throw new Error('There is no such action.');
    for (const { textDocument, edits } of action.edit.documentChanges.filter(lsp.TextDocumentEdit.is)) {
      const document = this.documentOf(textDocument.uri);
      if (textDocument.version !== document.version)
        throw new Error(`The edit is for version ${textDocument.version}.`);
      await this.type(textDocument.uri, TextDocument.applyEdits(document, edits as lsp.TextEdit[]));
    }
  }

  textOf(name: string): string {
    return this.documentOf(name).getText();
  }

  private positionOf(name: string, word: string): lsp.Position {
    return this.documentOf(name).positionAt(this.textOf(name).indexOf(word) + 1);
  }

  private documentOf(name: string): TextDocument {
    const document = this.documents.get(this.uriOf(name));
    if (!document) throw new Error(`${name} is not open.`);
    return document;
  }
}
