import { isProjectFile, sourceKinds } from '../frontends/catalog';
import { isOnlySearched } from '../frontends/other-languages';
import { nameOf } from './paths';

export const configFileName = '.oncewise.json';

export const isConfigFile = (file: string): boolean => file.endsWith(configFileName) && nameOf(file) === configFileName;

/** Every Avro file is a schema. */
export const isSchemaFile = (file: string): boolean => file.endsWith('.avsc') || file.endsWith('.avdl');

/** Protobuf and JSON have other uses, so such a file is a schema only where something ties it to a topic. */
export const mayBeSchemaFile = (file: string): boolean =>
  file.endsWith('.proto') || (file.endsWith('.json') && !isConfigFile(file) && !isLockFile(file));

/** Its name alone suggests a schema. */
export const isNamedLikeSchema = (file: string): boolean =>
  isSchemaFile(file) || /(?:\.proto|[-.](?:value|schema)\.json)$/.test(file);

/** The editor's languages that Oncewise contributes, with the extension of each. */
export const schemaLanguages: ReadonlyMap<string, string> = new Map([
  ['avro', '.avsc'],
  ['avdl', '.avdl'],
]);

/** For a document that has an editor's language id and no name. Undefined if Oncewise does not read that language. */
export const extensionOfLanguage = (id: string): string | undefined =>
  schemaLanguages.get(id) ?? sourceKinds.find((kind) => kind.id === id)?.extensions[0];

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
  mayBeSchemaFile(file) ||
  isConfigFile(file) ||
  isDeploymentFile(file) ||
  isDataFile(file) ||
  isLockFile(file) ||
  isOnlySearched(file);

/** It only says what is around the code, and is not checked itself unless it turns out to be a schema. */
export const isOnlyConsulted = (file: string): boolean =>
  (isDeploymentFile(file) || isDataFile(file) || isLockFile(file) || mayBeSchemaFile(file)) &&
  !(isProjectFile(file) || isConfigFile(file) || isOnlySearched(file) || isSchemaFile(file));
