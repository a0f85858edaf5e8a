import {
  CompletionRequest,
  DefinitionRequest,
  DocumentSymbolRequest,
  type ClientCapabilities,
  type Connection,
  type Position,
  type ServerCapabilities,
} from 'vscode-languageserver';
import { schemaLanguages } from '../workspace/file-kinds';
import { schemaMenuRequest } from './protocol';
import type { SchemaAnswer, SchemaTopic } from './schema-answers';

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

/** Null unless the document is an open schema. */
export type AskAboutSchema = <Topic extends SchemaTopic>(
  topic: Topic,
  uri: string,
  position?: Position,
) => Promise<SchemaAnswer<Topic>>;

export function answerSchemaRequests(connection: Connection, ask: AskAboutSchema): void {
  connection.onCompletion(({ textDocument, position }) => ask('completions', textDocument.uri, position));
  connection.onDefinition(({ textDocument, position }) => ask('definition', textDocument.uri, position));
  connection.onDocumentSymbol(({ textDocument }) => ask('symbols', textDocument.uri));
  connection.onRequest(schemaMenuRequest, ({ uri }: { uri: string }) => ask('menu', uri));
}
