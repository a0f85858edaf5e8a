import type { TextDocument } from 'vscode';
import { mayUseKafka } from '../../server/src/kafka/clients/markers';
import {
  extensionOfLanguage,
  isConfigFile,
  isRelevantFile,
  isNamedLikeSchema,
  schemaLanguages,
} from '../../server/src/workspace/file-kinds';

/** A file is known by its name, since other extensions change language ids. An untitled one has only its id. */
export function isRelevant({ uri, languageId }: TextDocument): boolean {
  if (uri.scheme === 'untitled') return extensionOfLanguage(languageId) !== undefined;
  return uri.scheme === 'file' && isRelevantFile(uri.path);
}

export function isWorthAServer(document: TextDocument): boolean {
  const { path } = document.uri;
  const isSchema = isNamedLikeSchema(path) || schemaLanguages.has(document.languageId);
  return isRelevant(document) && (isSchema || isConfigFile(path) || mayUseKafka(document.getText()));
}
