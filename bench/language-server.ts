import { execFileSync, spawn, type ChildProcessByStdio } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import * as lsp from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { deliveryTreeNotification } from '../server/src/lsp/protocol';
import { uriOfPath } from '../server/src/lsp/uris';

/** A document that is open in a server. It need not be on disk. */
export class OpenFile {
  readonly id: lsp.TextDocumentIdentifier;
  private version = 1;

  constructor(
    private readonly connection: lsp.ProtocolConnection,
    private readonly original: TextDocument,
  ) {
    this.id = { uri: original.uri };
  }

  /** The server publishes its diagnostics before it answers, and does not wait for a pause in the typing. */
  async lenses(): Promise<lsp.CodeLens[]> {
    return (await this.connection.sendRequest(lsp.CodeLensRequest.type, { textDocument: this.id })) ?? [];
  }

  /** Types over the start of `word`, so that no text comes twice. */
  async typeIn(word: string): Promise<void> {
    const text = String(++this.version).padStart(word.indexOf(' '), '0');
    const offset = this.original.getText().indexOf(word);
    const range = { start: this.original.positionAt(offset), end: this.original.positionAt(offset + text.length) };
    await this.connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, {
      textDocument: { ...this.id, version: this.version },
      contentChanges: [{ range, text }],
    });
  }
}

/** `oncewise lsp` in a process of its own. */
export class LanguageServer {
  readonly connection: lsp.ProtocolConnection;
  readonly diagnostics = new Map<string, lsp.Diagnostic[]>();
  /** Settles when the first scan of the workspace has ended. */
  readonly scanned: Promise<unknown>;
  private readonly process: ChildProcessByStdio<Writable, Readable, null>;

  constructor(cli: string) {
    this.process = spawn(process.execPath, [cli, 'lsp'], { stdio: ['pipe', 'pipe', 'inherit'] });
    this.connection = lsp.createProtocolConnection(this.process.stdout, this.process.stdin);
    this.connection.onNotification(lsp.PublishDiagnosticsNotification.type, ({ uri, diagnostics }) => {
      this.diagnostics.set(uri, diagnostics);
    });
    this.scanned = new Promise((resolve) => this.connection.onNotification(deliveryTreeNotification, resolve));
    this.connection.listen();
  }

  async initialize(folder: string): Promise<void> {
    const params = { processId: process.pid, rootUri: uriOfPath(folder), capabilities: {} };
    await this.connection.sendRequest(lsp.InitializeRequest.type, params);
    await this.connection.sendNotification(lsp.InitializedNotification.type, {});
  }

  /** One that is open already is closed first. */
  async open(file: string, text: string): Promise<OpenFile> {
    const textDocument = { uri: uriOfPath(file), languageId: '', version: 1, text };
    await this.connection.sendNotification(lsp.DidCloseTextDocumentNotification.type, { textDocument });
    await this.connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument });
    return new OpenFile(this.connection, TextDocument.create(textDocument.uri, '', 1, text));
  }

  residentKilobytes(): number {
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(this.process.pid)], { encoding: 'utf8' }));
  }

  async stop(): Promise<void> {
    this.connection.dispose();
    if (this.process.kill()) await once(this.process, 'exit');
  }
}
