import { posix } from 'node:path';
import { isForDevelopment } from '../development';
import { readSettingsFile } from '../formats';
import { once, memoizeWeak } from '../../support/memo';
import { foldersUpFrom, isWithin } from '../../workspace/paths';
import { isComposeFile, servicesIn, variablesOfImage } from './compose';
import { isKustomization } from './config-maps';
import { isValuesFile, releasesIn } from './helm';
import { containersIn, mayBeManifest } from './kubernetes';
import { variablesIn, type Variables, type Workload } from './workload';

/** The environments in which the workspace's deployment files run an application. */

export interface Deployment {
  /** The file that describes it, and the service's name there. */
  readonly name: string;
  /** The words of its command and of its own name, which may say which of several programs it runs. */
  readonly words?: readonly string[];
  readonly variables: Variables;
}

/** The files around the code. */
export interface Surroundings {
  /** Deployment files, and settings files that code may load. */
  readonly files: readonly string[];
  /** Build files and lock files. */
  readonly manifests: readonly string[];
  /** The JavaScript and TypeScript files of all packages. */
  readonly scripts?: readonly string[];
  /** The folders that have a build file. */
  readonly projects: ReadonlySet<string>;
}

export interface Texts {
  text(file: string): string;
}

/** What runs beside an application, under a name that could be taken for it. */
const infrastructure =
  /^(?:cp-.*|kafka(?:-?(?:ui|connect|rest|native|exporter))?|redpanda|console|zookeeper|schema-registry|akhq|kafdrop|postgres\w*|mysql|mariadb|mongo\w*|redis|rabbitmq|elasticsearch|kibana|nginx|envoy|grafana|prometheus|busybox|minio|localstack|jaeger|all-in-one)$/;

const isDockerfile = (file: string): boolean => /(?:\/Dockerfile[^/]*|\.[Dd]ockerfile)$/.test(file);
const isProductionDotenv = (file: string): boolean => /\/\.env(?:\.prod(?:uction)?)?$/.test(file);

export const describesDeployment = (file: string, text: string): boolean =>
  isComposeFile(file) ||
  isValuesFile(file) ||
  isKustomization(file) ||
  file.includes('/templates/') ||
  mayBeManifest(text);

/** `Shop.OrderService`, `order-service` and `order_svc` are one name. */
const squashed = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^a-z\d]/g, '')
    .replace(/(?<=.)(?:service|svc)$/, '');

const namesOfFolder = (folder: string): string[] =>
  posix
    .basename(folder)
    .split('.')
    .map((_, index, parts) => squashed(parts.slice(index).join('')));

const sharedFolder = (file: string, folder: string): string =>
  foldersUpFrom(folder).find((each) => isWithin(each, file)) ?? '/';

const indexOf = memoizeWeak(({ files }: Surroundings) => ({
  all: new Set(files),
  yaml: files.filter((file) => /\.ya?ml$/.test(file)),
  dockerfiles: files.filter(isDockerfile),
  dotenvs: files.filter(isProductionDotenv),
  /** The workloads of the last texts that were seen. */
  last: undefined as { texts: ReadonlyMap<string, string>; workloads: Workload[] } | undefined,
}));

function workloadsIn(surroundings: Surroundings, texts: Texts): Workload[] {
  const index = indexOf(surroundings);
  const { all, yaml, last } = index;
  if (last && [...last.texts].every(([file, text]) => texts.text(file) === text)) return last.workloads;
  const seen = new Map<string, string>();
  const read = (file: string) => {
    const text = all.has(file) ? texts.text(file) : '';
    if (all.has(file)) seen.set(file, text);
    return text;
  };
  const templatesOf = (file: string) => yaml.filter((each) => each.startsWith(`${posix.dirname(file)}/templates/`));
  const workloads = [
    ...yaml.filter(isComposeFile).flatMap((file) => servicesIn(file, read)),
    ...containersIn(
      yaml.filter((file) => isKustomization(file) || mayBeManifest(read(file))),
      read,
    ),
    ...yaml.filter(isValuesFile).flatMap((file) => releasesIn(file, templatesOf(file), read)),
  ].filter(
    ({ build, image, names: [name = '', ofImage = ''] }) => build ?? !infrastructure.test(image ? ofImage : name),
  );
  index.last = { texts: seen, workloads };
  return workloads;
}

/** Decides which files and workloads are about the application in one folder. A sibling service's never are. */
class Service {
  /** Its own folder, or the nearest above with a build file. */
  readonly home: string;
  readonly dockerfiles: readonly string[];
  private readonly names: readonly string[];
  private readonly otherNames: () => ReadonlySet<string>;

  constructor(
    readonly folder: string,
    private readonly surroundings: Surroundings,
    texts: Texts,
  ) {
    const { dockerfiles } = indexOf(surroundings);
    const upwards = foldersUpFrom(folder);
    const dockerfilesIn = (each: string) =>
      dockerfiles.filter((file) => posix.dirname(file) === each && !this.isForDevelopment(file));
    this.home = upwards.find((each) => surroundings.projects.has(each) || dockerfilesIn(each).length > 0) ?? folder;
    this.names = [folder, this.home].flatMap(namesOfFolder);
    this.otherNames = once(
      () => new Set([...surroundings.projects].filter((each) => !isWithin(each, folder)).flatMap(namesOfFolder)),
    );
    const nearest = upwards.map(dockerfilesIn).find((some) => some.length > 0) ?? [];
    const isOwn = (file: string) =>
      this.isAlone(posix.dirname(file)) ||
      posix.dirname(file) === this.home ||
      this.isNamedIn(`${posix.basename(file)} ${texts.text(file)}`);
    this.dockerfiles = nearest.filter(isOwn);
  }

  isForDevelopment(file: string): boolean {
    return isForDevelopment(file.slice(sharedFolder(file, this.folder).length));
  }

  /** `rivals` are the other workloads of the workspace. */
  runsAs(workload: Workload, rivals: readonly Workload[]): boolean {
    const { file, build, command = '' } = workload;
    const names = workload.names.filter(Boolean).map(squashed);
    if (this.isForDevelopment(file)) return false;
    const scope = sharedFolder(file, this.folder);
    // A folder with a build file of its own keeps its deployment files for itself.
    const isOthers = foldersUpFrom(posix.dirname(file)).some(
      (each) => this.surroundings.projects.has(each) && !isWithin(each, this.folder),
    );
    const isNamed = names.some((name) => this.names.includes(name));
    const namesOther = () => names.some((name) => this.otherNames().has(name));
    if (build) {
      const isBuiltHere =
        [posix.dirname(build.dockerfile), build.context].includes(this.home) &&
        (this.isAlone(this.home) || !namesOther());
      const isShared = isWithin(build.context, this.folder);
      return (
        isBuiltHere ||
        (isShared &&
          (isNamed || this.isNamedIn(command) || (this.dockerfiles.includes(build.dockerfile) && !namesOther())))
      );
    }
    if (isOthers) return false;
    const isOnlyImage = () =>
      rivals.every(
        (other) => !isWithin(scope, other.file) || other.names.some((name) => name && workload.names.includes(name)),
      );
    return isNamed || (this.isAlone(scope) && isOnlyImage() && !namesOther());
  }

  /** No other project lies below this folder, but those that hold this one. */
  private isAlone(scope: string): boolean {
    return [...this.surroundings.projects].every((each) => !isWithin(scope, each) || isWithin(each, this.folder));
  }

  private isNamedIn(text: string): boolean {
    const name = posix.basename(this.home);
    return text
      .split(/[\s/"',=]+/)
      .some((word) => word === name || word.replace(/\.(?:dll|jar|csproj)$|^Dockerfile\./, '') === name);
  }
}

/** At least one. From weak to strong, each has `.env`, its image's `ENV`, and its own variables. */
export function deploymentsOf(folder: string, surroundings: Surroundings, texts: Texts): Deployment[] {
  const service = new Service(folder, surroundings, texts);
  const { all, dotenvs } = indexOf(surroundings);
  const home = foldersUpFrom(folder).find((each) => dotenvs.some((file) => posix.dirname(file) === each));
  const dotenv = dotenvs
    .filter((file) => posix.dirname(file) === home)
    .flatMap((file) => variablesIn(readSettingsFile(file, texts.text(file)).documents[0]));
  const imageOf = (file: string | undefined) =>
    file !== undefined && all.has(file) ? variablesOfImage(file, texts.text(file)) : [];
  const nameOf = (file: string) => file.slice(sharedFolder(file, folder).length + 1);

  const workloads = workloadsIn(surroundings, texts);
  const own = workloads.filter((workload) => service.runsAs(workload, workloads));
  if (own.length > 0)
    return own.map(({ file, names, build, command = '', variables }) => ({
      words: (command.trim() || (names[0] ?? '')).split(/[^\w-]+/).map(squashed),
      name: `${names[0]} in ${nameOf(file)}`,
      variables: new Map([...dotenv, ...imageOf(build?.dockerfile ?? service.dockerfiles[0]), ...variables]),
    }));
  const images = service.dockerfiles.map((file) => ({
    name: nameOf(file),
    variables: new Map([...dotenv, ...imageOf(file)]),
  }));
  return images.length > 0 ? images : [{ name: '.env', variables: new Map(dotenv) }];
}

/** `python -m shop.orders` and `node dist/orders/index.js` both run a program called `orders`. */
export function namesProgram({ words = [] }: Deployment, file: string): boolean {
  const { dir, name } = posix.parse(file);
  return words.includes(squashed(/^(?:_*main_*|index|app)$/.test(name) ? posix.basename(dir) : name));
}
