import {
  CompletionRequest,
  DefinitionRequest,
  DocumentSymbolRequest,
  type ClientCapabilities,
  type Connection,
  type ServerCapabilities,
} from 'vscode-languageserver';
import type { SchemaReport } from '../schemas/services/schema-report';
import { schemaLanguages } from '../workspace/file-kinds';
import { schemaMenuRequest, type SchemaMenu } from './protocol';
import { schemaCompletions, schemaDefinition, schemaSymbols } from './schema-language';
import { schemaMenuOf } from './schema-menu';
import type { Snapshot } from './snapshot';

const completionOptions = { triggerCharacters: ['"'] };

/** Where it can be, each feature is offered for schemas alone, so that no other language waits for Oncewise. */
const registersLater = ({ textDocument }: ClientCapabilities): boolean =>
  [textDocument?.completion, textDocument?.definition, textDocument?.documentSymbol].every(
    (it) => it?.dynamicRegistration,
  );

export const schemaCapabilities = (client: ClientCapabilities): ServerCapabilities =>
  registersLater(client)
    ? {}
    : { completionProvider: completionOptions, definitionProvider: true, documentSymbolProvider: true };

export async function registerSchemaFeatures({ client }: Connection, capabilities: ClientCapabilities): Promise<void> {
  if (!registersLater(capabilities)) return;
  const documentSelector = [...schemaLanguages].flatMap(([language, extension]) => [
    { scheme: 'file', pattern: `**/*${extension}` },
    { scheme: 'untitled', language },
  ]);
  await Promise.all([
    client.register(CompletionRequest.type, { documentSelector, ...completionOptions }),
    client.register(DefinitionRequest.type, { documentSelector }),
    client.register(DocumentSymbolRequest.type, { documentSelector }),
  ]);
}

interface SchemaHost {
  /** Nothing unless the document is an open schema. */
  schemaAt(uri: string): Promise<{ report: SchemaReport; snapshot: Snapshot } | null | undefined>;
  /** The configuration that applies to a file, or the place for a new one. */
  configFileOf(file: string): string;
}

export function answerSchemaRequests(connection: Connection, host: SchemaHost): void {
  async function answer<Result>(uri: string, from: (report: SchemaReport, snapshot: Snapshot) => Result) {
    const found = await host.schemaAt(uri);
    return found ? from(found.report, found.snapshot) : null;
  }

  connection.onCompletion(({ textDocument, position }) =>
    answer(textDocument.uri, (report, snapshot) => schemaCompletions(report, position, snapshot)),
  );
  connection.onDefinition(({ textDocument, position }) =>
    answer(textDocument.uri, (report, snapshot) => schemaDefinition(report, position, snapshot)),
  );
  connection.onDocumentSymbol(({ textDocument }) => answer(textDocument.uri, schemaSymbols));
  connection.onRequest(schemaMenuRequest, async ({ uri }: { uri: string }): Promise<SchemaMenu | null> =>
    answer(uri, (report, snapshot) => schemaMenuOf(report, host.configFileOf(report.file), snapshot)),
  );
}
