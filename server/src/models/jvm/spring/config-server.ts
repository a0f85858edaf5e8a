import { posix } from 'node:path';
import {
  isApplicationSettings,
  isYaml,
  readSettings,
  relaxed,
  type Property,
} from '../../../frontends/java/settings-files';

/** The files that a Spring Cloud Config server in the workspace holds for an application. */

export interface Served {
  readonly file: string;
  readonly profile?: string;
}

const isBootstrap = (file: string): boolean => /\/bootstrap\.\w+$/.test(file);

const valuesIn = (properties: readonly Property[], key: string): string[] =>
  properties.filter(({ name }) => relaxed(name).replace(/\.\d+$/, '') === key).map(({ text }) => text);

/** The name under which the application asks the server, and the file that gives it. */
function clientIn(files: readonly string[], read: (file: string) => string) {
  const own = files.filter((file) => isApplicationSettings(file) || isBootstrap(file));
  const documents = own.map((file) => ({ file, properties: readSettings(file, read(file)).flat() }));
  const isClient = documents.some(
    ({ file, properties }) =>
      isBootstrap(file) || valuesIn(properties, 'spring.config.import').some((path) => path.includes('configserver')),
  );
  const names = documents.flatMap(({ file, properties }) =>
    valuesIn(properties, 'spring.application.name').map((name) => ({ name, folder: posix.dirname(file) })),
  );
  return isClient ? names[0] : undefined;
}

/** Those of `candidates` that the server gives the application with these settings files, the weakest first. */
export function servedFiles(
  settings: readonly string[],
  candidates: readonly string[],
  read: (file: string) => string,
): Served[] {
  const client = clientIn(settings, read);
  if (!client) return [];
  const named = (stem: string, isIn: (folder: string) => boolean) =>
    candidates.flatMap((file): Served[] => {
      const { dir, name, ext } = posix.parse(file);
      const isRead = (isYaml(file) || ext === '.properties') && dir !== client.folder && isIn(dir);
      if (isRead && name === stem) return [{ file }];
      return isRead && name.startsWith(`${stem}-`) ? [{ file, profile: name.slice(stem.length + 1) }] : [];
    });
  // Deployment manifests are named after the application too.
  const isOfServer = (folder: string) =>
    folder
      .split('/')
      .slice(client.folder.split('/').findIndex((part, depth) => part !== folder.split('/')[depth]))
      .some((part) => /config/i.test(part)) && !/\/src\/test\//.test(folder);
  const byName = named(client.name, isOfServer);
  const byFolder = named('application', (folder) => posix.basename(folder) === client.name && isOfServer(folder));
  // At the root of the server's classpath, `application.yml` is the server's own.
  const shared = named(
    'application',
    (folder) => !folder.endsWith('/resources') && byName.some(({ file }) => posix.dirname(file) === folder),
  );
  return [...new Map([...shared, ...byFolder, ...byName].map((each) => [each.file, each])).values()];
}
