import { isProjectFile, sourceKinds } from '../languages/catalog';
import { isOnlySearched } from '../languages/other-languages';
import { nameOf } from './paths';

export const configFileName = '.oncewise.json';

export const isConfigFile = (file: string): boolean => file.endsWith(configFileName) && nameOf(file) === configFileName;

export const isSchemaFile = (file: string): boolean => file.endsWith('.avsc');

export const schemaLanguageId = 'avro';

/** For a document that has an editor's language id and no name. Undefined if Oncewise does not read that language. */
export const extensionOfLanguage = (id: string): string | undefined =>
  id === schemaLanguageId ? '.avsc' : sourceKinds.find((kind) => kind.id === id)?.extensions[0];

/** Manifests, compose files and scripts, which may create topics. */
export const isDeploymentFile = (file: string): boolean =>
  /\.(?:ya?ml|sh|bash|ps1|cmd|bat)$|\/(?:Makefile|Dockerfile)$/.test(file) && !file.endsWith('-lock.yaml');

/** Files that set an application's environment, or that its code may load. They are read only where something leads to them. */
export const isDataFile = (file: string): boolean =>
  /\.(?:json|toml|ini|cfg|env|dockerfile)$|\/(?:\.env\.|Dockerfile)[^/]*$/i.test(file) && !file.endsWith('-lock.json');

/** They say which version of a client is installed. */
export const isLockFile = (file: string): boolean =>
  /\/(?:(?:uv|poetry|Pipfile)\.lock|package-lock\.json|packages\.lock\.json|Directory\.Packages\.props)$/.test(file);

/** Whether any part of Oncewise reads this file. */
export const isRelevantFile = (file: string): boolean =>
  isProjectFile(file) ||
  isSchemaFile(file) ||
  isConfigFile(file) ||
  isDeploymentFile(file) ||
  isDataFile(file) ||
  isLockFile(file) ||
  isOnlySearched(file);

/** It is never checked itself, and only says what is around the code. */
export const isOnlyConsulted = (file: string): boolean =>
  (isDeploymentFile(file) || isDataFile(file) || isLockFile(file)) &&
  !(isProjectFile(file) || isConfigFile(file) || isOnlySearched(file) || isSchemaFile(file));
