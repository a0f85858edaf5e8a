import { consumerSetups } from '../../kafka/clients/frameworks';
import { mayUseKafka } from '../../kafka/clients/markers';
import { isModelled } from '../../kafka/clients/packages';
import { sourceKindOf } from '../../frontends/catalog';
import { isApplicationSettings } from '../../frontends/java/settings-files';
import type { Language } from '../../frontends/language';
import { languageOf } from '../../frontends/languages';
import { isManifest, otherLanguageOf } from '../../frontends/other-languages';
import type { ParsedFiles } from '../../frontends/parsed-files';
import type { Application } from '../../engine/dialect';
import { contains } from '../../report/span';
import type { Unread } from '../../report/unread';
import type { UnanalysedConsumer, Verdict } from '../../report/verdict';
import { isComposeFile } from '../../settings/deployment/compose';
import { readSettingsFile } from '../../settings/formats';
import { once, memoizeWeak, memoizeWeakByKey } from '../../support/memo';
import { folderOf, isWithin } from '../../workspace/paths';
import type { Sources } from '../../workspace/sources';
import type { ApplicationReport } from '../code/judge-application';
import type { JobFinder } from '../code/job-finder';
import { handlerEntryFor } from './handler-entry';
import { dependenciesIn, importsIn, usesInOtherLanguage, type Mention } from './imports';
import { consumersIn, frameworksIn, maySetUpConsumer, mayUseFramework, sharedFrameworksOf } from './unanalysed';

/** Silence reads as approval, so every file that uses Kafka and got no verdict is named, with the reason. */

export interface Accounting {
  readonly unanalysed: readonly UnanalysedConsumer[];
  readonly unread: readonly Unread[];
}

interface Results {
  readonly reports: readonly ApplicationReport[];
  readonly verdicts: readonly Verdict[];
}

const mergeMarker = /^<{7} [^]*?^={7}\r?$/m;
const namespaceHeader = /^[ \t]*(?:namespace|package)\s+([\w.]+)/gm;
const aliasedPath = /^(?:\.|[@~]\/|#|src\/)/;

const hasMergeMarker = (text: string): boolean => mergeMarker.test(text);

const namespacesIn = (text: string): string[] => Array.from(text.matchAll(namespaceHeader), ([, name]) => `${name}.`);

/** Java imports a class, which has a capital, from its package. */
const namespaceOf = (name: string): string => (/^[a-z]/.test(name) ? name.replace(/\.[A-Z].*/, '') : name);

const foldersOf = memoizeWeak((files: readonly string[]) => [...new Set(files.map(folderOf))]);

const hasFolderEndingIn = memoizeWeakByKey((files: readonly string[], path: string) =>
  foldersOf(files).some((folder) => folder.endsWith(path)),
);

export class Accountant {
  constructor(
    private readonly sources: Sources,
    private readonly parsed: ParsedFiles,
    private readonly finder: JobFinder,
  ) {}

  async accountFor(
    targets: readonly string[],
    { reports, verdicts }: Results,
    isForEditor = false,
  ): Promise<Accounting> {
    const clientFiles = reports.flatMap((report) => report.clientFiles);
    const polling = new Set(verdicts.map(({ at }) => at.file));
    const withClient = new Set(clientFiles.flatMap((ofClient) => [...ofClient]));
    const withVerdict = new Set(
      clientFiles.flatMap((ofClient) => ([...ofClient].some((file) => polling.has(file)) ? [...ofClient] : [])),
    );

    const layoutOf = memoizeWeak((language: Language) => this.finder.layoutOf(language));
    const grammarsOf = memoizeWeak((language: Language) => this.parsed.loadGrammars(language));
    const sharedIn = memoizeWeak((application: Application) => sharedFrameworksOf(application, this.parsed));
    // An entry costs a parse, and only a quick-fix uses it.
    const entryFor = isForEditor ? this.entryFor.bind(this) : () => ({});
    const [unanalysed, unread]: [UnanalysedConsumer[], Unread[]] = [[], []];
    for (const file of targets) {
      if (!isForEditor) this.parsed.makeRoomFor([]);
      const language = languageOf(file);
      const applications = language ? layoutOf(language)(file) : [];
      const shared = applications.flatMap(sharedIn);
      const isAboutKafka = language && (withClient.has(file) || this.parsed.passes(file, mayUseKafka));
      if (language && (isAboutKafka || shared.length > 0 || this.parsed.passes(file, mayUseFramework)))
        await grammarsOf(language);
      const frameworks = frameworksIn(file, this.parsed, shared);
      const marks = frameworks.flatMap((framework) =>
        consumersIn(file, this.parsed, framework)
          .filter((at) => !verdicts.some((verdict) => contains(at, verdict.at)))
          .map((at) => ({ at, framework: framework.name, ...entryFor(file, framework.namespace) })),
      );
      unanalysed.push(...marks);
      const isSpokenFor = marks.length > 0 || withVerdict.has(file) || polling.has(file);
      const cause =
        (language
          ? this.syntaxOf(file, isAboutKafka === true)
          : (this.otherLanguage(file) ?? this.invalidSettings(file))) ??
        (isAboutKafka && !isSpokenFor
          ? (this.hiddenConsumer(file) ?? this.unmodelledPackage(file, applications, entryFor))
          : undefined);
      if (cause) unread.push(cause);
    }

    const known = [
      ...withClient,
      ...[...unanalysed, ...unread].map(({ at }) => at.file),
      ...reports.flatMap(({ clientFiles, summary }) => (clientFiles.length > 0 ? summary.folder : [])),
    ];
    const asked = once(() => new Set(targets));
    const services = targets.filter(isManifest).flatMap((file) => this.silentService(file, known, asked) ?? []);
    return { unanalysed, unread: [...unread, ...services] };
  }

  private entryFor(file: string, library: string): Pick<Unread, 'entry'> {
    const entry = sourceKindOf(file) && handlerEntryFor(this.parsed.module(file), library);
    return entry ? { entry } : {};
  }

  private otherLanguage(file: string): Unread | undefined {
    const language = otherLanguageOf(file);
    const uses = language ? usesInOtherLanguage(file, this.parsed.text(file)) : [];
    const use = uses.find((each) => !this.hasFolderFor(each.name));
    return use && { at: use.at, reason: `It uses ${use.name}, and Oncewise does not read ${language}.` };
  }

  private invalidSettings(file: string): Unread | undefined {
    const isAboutKafka =
      (isApplicationSettings(file) || isComposeFile(file) || /\/appsettings[^/]*\.json$/i.test(file)) &&
      this.parsed.matches(file, /kafka|consumer|producer/i);
    const at = isAboutKafka ? readSettingsFile(file, this.parsed.text(file)).errorAt : undefined;
    return (
      at && { at, reason: 'It has a syntax error, so its settings may not all have been read.', isSyntaxError: true }
    );
  }

  /** Only a file that the analysis had to parse is known to have a syntax error. */
  private syntaxOf(file: string, isAboutKafka: boolean): Unread | undefined {
    const at = this.parsed.syntaxErrorIn(file);
    if ((isAboutKafka || at) && this.parsed.passes(file, hasMergeMarker)) {
      const start = this.parsed.text(file).search(mergeMarker);
      return { at: { file, start, end: start + 7 }, reason: 'It has an unresolved merge conflict.' };
    }
    return at && isAboutKafka
      ? { at, reason: 'It has syntax that Oncewise could not parse, so that part was not read.', isSyntaxError: true }
      : undefined;
  }

  private hiddenConsumer(file: string): Unread | undefined {
    if (!this.parsed.passes(file, maySetUpConsumer)) return undefined;
    const [at] = consumerSetups.flatMap((setup) => consumersIn(file, this.parsed, setup));
    return at && { at, reason: 'It sets up a Kafka consumer, and the code that reads from that was not found.' };
  }

  private unmodelledPackage(
    file: string,
    applications: readonly Application[],
    entryFor: Accountant['entryFor'],
  ): Unread | undefined {
    const use = importsIn(file, this.parsed.text(file)).find(
      (each) => !isModelled(each.name) && !this.isInWorkspace(each, applications) && !this.parsed.isComment(each.at),
    );
    return (
      use && {
        at: use.at,
        reason: `It uses ${use.name}, which Oncewise has no model of.`,
        ...entryFor(file, use.name),
      }
    );
  }

  /** On the JVM a package's files are in the folder that spells its name, whatever their language. */
  private hasFolderFor(name: string): boolean {
    const path = `/${namespaceOf(name).replaceAll('.', '/')}`;
    return name.includes('.') && hasFolderEndingIn(this.sources.files(), path);
  }

  private isInWorkspace({ name, at: { file } }: Mention, applications: readonly Application[]): boolean {
    const modules = languageOf(file)?.dialect.modules;
    if (modules)
      return aliasedPath.test(name) || applications.some((each) => modules.locate(name, file, each).length > 0);
    // Kotlin imports functions too.
    const namespace = namespaceOf(file.endsWith('.kt') ? name.replace(/\.\w+$/, '') : name);
    if (this.hasFolderFor(namespace)) return true;
    const declares = (other: string) =>
      this.parsed.has(other, ` ${namespace}`) &&
      this.parsed.search(other, namespacesIn).some((own) => own.startsWith(`${namespace}.`));
    return (
      applications.some(({ files }) => files.some(declares)) ||
      this.sources.files().some((other) => /kafka/i.test(other) && sourceKindOf(other) && declares(other))
    );
  }

  /** `known` are the files and folders in which a client was found, or that are already named. */
  private silentService(
    manifest: string,
    known: readonly string[],
    asked: () => ReadonlySet<string>,
  ): Unread | undefined {
    const folder = folderOf(manifest);
    if (known.some((path) => isWithin(folder, path))) return undefined;
    const [library] = dependenciesIn(manifest, this.parsed.text(manifest));
    const code = library
      ? this.sources.files().filter((file) => isWithin(folder, file) && (sourceKindOf(file) ?? otherLanguageOf(file)))
      : [];
    // A check of some of its files says nothing of the others.
    if (!library || code.length === 0 || !code.every((file) => asked().has(file))) return undefined;
    return { at: library.at, reason: `It depends on ${library.name}, and no Kafka client was found in its code.` };
  }
}
