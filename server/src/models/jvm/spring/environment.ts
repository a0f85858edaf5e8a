import { posix } from 'node:path';
import { derived } from '../../../engine/evaluate/operators';
import { literal, Obj, textOf, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import type { Variable } from '../../../settings/deployment/workload';
import { asDevelopmentOnly, isForDevelopment } from '../../../settings/development';
import { readSettingsFile } from '../../../settings/formats';
import { canonical, valueOfVariable, type ProcessEnvironment } from '../../../engine/process-environment';
import { groupBy } from '../../../support/groups';
import {
  fileNamed,
  isApplicationSettings,
  readSettings,
  relaxed,
  type Property,
} from '../../../frontends/java/settings-files';
import { servedFiles } from './config-server';
import { matchesProfiles } from './profiles';
import { oneOf } from '../../../engine/choices';

const SHIPPED_PROFILES = ['default', 'prod', 'production'];
const MAX_PLACEHOLDER_DEPTH = 8;
/** An application that has one of these is taken not to get its Kafka settings from a server. */
const KAFKA_SECTIONS = [
  'spring.kafka.consumer',
  'spring.kafka.producer',
  'spring.kafka.streams',
  'spring.cloud.stream.bindings',
  'kafka.bootstrap',
];

const listIn = (properties: readonly Property[], ...names: string[]): string[] =>
  properties
    .filter(({ name }) => names.includes(relaxed(name).replace(/\.\d+$/, '')))
    .flatMap(({ text }) => text.replace(/\$\{[^:}]*:?([^}]*)\}/, '$1').split(','))
    .map((each) => each.trim());

const propertyOf = (name: string, variable: Variable): Property => ({
  ...variable,
  name,
  text: variable.text ?? '',
  variable,
});

/** Quarkus names a key's profiles before it, as in `%prod.kafka.acks`. A packaged application never has `dev` or `test`. */
function quarkusProfilesIn(properties: readonly Property[]): { properties: Property[]; profiles: string[] }[] {
  const byPrefix = groupBy(
    properties.filter(({ name }) => name.startsWith('%')),
    ({ name }) => name.split('.')[0] ?? '',
  );
  return [...byPrefix].flatMap(([prefix, own]) => {
    const profiles = prefix
      .slice(1)
      .split(',')
      .filter((profile) => profile !== 'dev' && profile !== 'test');
    const renamed = own.map((property) => ({ ...property, name: property.name.slice(prefix.length + 1) }));
    return profiles.length > 0 ? { properties: renamed, profiles } : [];
  });
}

/** The end of the placeholder that opens at `start`, past any that it holds. */
function closingBrace(text: string, start: number): number {
  for (let [index, depth] = [start, 0]; index < text.length; index++) {
    depth += Number(text[index] === '{') - Number(text[index] === '}');
    if (text[index] === '}' && depth === 0) return index;
  }
  return -1;
}

/**
 * Spring's settings: the base files, then the active and production profiles over them, then the environment.
 * Another profile counts where those do not define the key.
 */
export class Environment {
  /** Where a fix adds a key. */
  readonly baseFile: string | undefined;
  /** Names the source of settings that the workspace does not hold, if there is one. */
  readonly hidden: string | undefined;
  readonly activeProfiles: readonly string[];
  private readonly shipped: ReadonlyMap<string, Property>;
  private readonly others: ReadonlyMap<string, readonly Property[]>;

  /** `extraFiles` are those that the code names, which everything else overrides. */
  constructor(
    files: readonly string[],
    read: (file: string) => string,
    extraFiles: readonly string[],
    private readonly process: ProcessEnvironment,
  ) {
    const served = servedFiles(files, files, read);
    const candidates = files.filter(
      (file) => isApplicationSettings(file) && !served.some((each) => each.file === file),
    );
    const folderOf = (file: string) => posix.dirname(file).replace(/\/(?:config|META-INF)$/, '');
    const folder = folderOf(candidates.find((file) => file.includes('/resources/')) ?? candidates[0] ?? '');
    const nearest = candidates.filter((file) => folderOf(file) === folder);
    // A test's file hides only the shipped one of the same name.
    const tested = folder.replace(/\/src\/\w*test\w*\/resources$/i, '/src/main/resources');
    const isHidden = (file: string) => nearest.some((each) => posix.basename(each) === posix.basename(file));
    const inherited = candidates.filter((file) => folderOf(file) === tested && !isHidden(file));
    // Of two files with one name, the one in `config/` wins, and then `.properties`.
    const isInConfig = (file: string) => Number(posix.dirname(file).endsWith('/config'));
    const own = [inherited, nearest].flatMap((some) =>
      some
        .sort()
        .reverse()
        .sort((a, b) => isInConfig(a) - isInConfig(b)),
    );
    const documentsOf = (file: string, profile?: string) =>
      readSettings(file, read(file)).flatMap((properties) => [
        {
          properties: properties.filter(({ name }) => !name.startsWith('%')),
          profiles: profile ? [profile] : listIn(properties, 'spring.config.activate.onprofile', 'spring.profiles'),
        },
        ...quarkusProfilesIn(properties),
      ]);
    const documents = own.flatMap((file) => documentsOf(file, /^application-(.*)\./.exec(posix.basename(file))?.[1]));
    const propertiesIn = (some: typeof documents) => some.flatMap(({ properties }) => properties);
    const baseIn = (some: typeof documents) => propertiesIn(some.filter(({ profiles }) => profiles.length === 0));
    const base = baseIn(documents);
    const imports = listIn(propertiesIn(documents), 'spring.config.import');
    const included = (paths: readonly string[]) =>
      paths.flatMap((path) => fileNamed(files, path) ?? []).flatMap((file) => documentsOf(file)[0]?.properties ?? []);
    const deployed =
      process
        .loosely('spring.profiles.active')
        ?.text?.split(',')
        .filter((profile) => !isForDevelopment(profile)) ?? [];
    const chosen = deployed.length > 0 ? deployed : listIn(base, 'spring.profiles.active');
    const active = [...SHIPPED_PROFILES, ...listIn(base, 'spring.profiles.include'), ...chosen].flatMap((profile) => [
      profile,
      ...listIn(base, `spring.profiles.group.${relaxed(profile)}`),
    ]);
    // A document for `!test` belongs to no profile, and so is under them all.
    const rankOf = ({ profiles }: (typeof documents)[number]) =>
      active.findLastIndex((profile) => profiles.includes(profile));
    const overlaysIn = (some: typeof documents) =>
      propertiesIn(
        some
          .filter(({ profiles }) => profiles.some((each) => matchesProfiles(each, active)))
          .sort((a, b) => rankOf(a) - rankOf(b)),
      );
    const remote = served.flatMap(({ file, profile }) => documentsOf(file, profile));
    this.activeProfiles = active;

    const layers = [
      included(extraFiles),
      base,
      included(imports),
      overlaysIn(documents),
      baseIn(remote),
      overlaysIn(remote),
    ];
    this.shipped = new Map(layers.flat().map((property) => [relaxed(property.name), property]));
    const unshipped = (isLocal: boolean) =>
      propertiesIn(
        [...documents, ...remote].filter(({ profiles }) => profiles.every(isForDevelopment) === isLocal),
      ).filter(({ name }) => !this.shipped.has(relaxed(name)));
    const local = unshipped(true).map((property) => ({ ...property, at: asDevelopmentOnly(property.at) }));
    this.others = new Map([local, unshipped(false)].flatMap((some) => [...groupBy(some, ({ name }) => relaxed(name))]));

    this.baseFile = own.findLast((file) => posix.basename(file).startsWith('application.'));
    const isRemote =
      imports.some((path) => /configserver|nacos|consul|zookeeper/.test(path)) ||
      files.some((file) => /\/bootstrap\.\w+$/.test(file));
    const hasKafka = KAFKA_SECTIONS.some((prefix) => this.under(prefix).length > 0);
    const invalid = own.find((file) => readSettingsFile(file, read(file)).errorAt);
    if (invalid) this.hidden = `${posix.basename(invalid)}, which does not parse`;
    else if (served.length > 0) this.hidden = undefined;
    else if (own.length === 0) this.hidden = 'the application’s settings';
    else this.hidden = isRemote && !hasKafka ? 'the configuration server' : undefined;
  }

  /** Several where only other profiles define it. */
  find(name: string): readonly Property[] {
    const variable = this.process.loosely(name);
    const shipped = variable ? propertyOf(name, variable) : this.shipped.get(relaxed(name));
    return shipped ? [shipped] : (this.others.get(relaxed(name)) ?? []);
  }

  /** The keys below a prefix, each with the rest of its name as it is written. */
  under(prefix: string): { readonly rest: string; readonly property: Property }[] {
    const [start, depth] = [`${relaxed(prefix)}.`, prefix.split('.').length];
    const written = [...this.shipped.keys(), ...this.others.keys()]
      .filter((key) => key.startsWith(start))
      .flatMap((key) => this.shipped.get(key)?.name ?? this.others.get(key)?.[0]?.name ?? []);
    // `SPRING_KAFKA_PROPERTIES_GROUP_ID` is `spring.kafka.properties.group.id`.
    const added = this.process.under(prefix).flatMap(([name]) => {
      const parts = name.toLowerCase().split(/[_.]/);
      const length = parts.findIndex((_, count) => canonical(parts.slice(0, count).join('')) === canonical(prefix));
      const isNew = length > 0 && !written.some((each) => canonical(each) === canonical(name));
      return isNew ? [prefix, ...parts.slice(length)].join('.') : [];
    });
    return [...written, ...added]
      .flatMap((name) => this.find(name).slice(0, 1))
      .map((property) => ({ rest: property.name.split('.').slice(depth).join('.'), property }));
  }

  valueOf(name: string, depth = 0): Value | undefined {
    const distinct = new Map(
      this.find(name)
        .toReversed()
        .map((property) => [property.text.toLowerCase(), property]),
    );
    const values = [...distinct.values()].map(({ text, at, variable }) =>
      variable ? valueOfVariable(name, variable) : this.resolve(text, at, depth + 1),
    );
    return values.length > 0 ? oneOf(values) : undefined;
  }

  /** Text with its placeholders filled in. One that the deployment may supply has its default, if it gives one. */
  resolve(text: string, at: Span, depth = 0): Value {
    const start = text.search(/[$#]\{/);
    const end = start < 0 ? -1 : closingBrace(text, start);
    if (end < 0) return literal(text, at);
    const inner = text.slice(start + 2, end);
    const filled = text[start] === '#' ? this.expression(inner, at, depth) : this.placeholder(inner, at, depth);
    if (start === 0 && end === text.length - 1) return filled;
    const parts = [literal(text.slice(0, start)), filled, this.resolve(text.slice(end + 1), at, depth)];
    const texts = parts.map(textOf);
    return texts.includes(undefined) ? derived(parts, at) : literal(texts.join(''), at);
  }

  private placeholder(inner: string, at: Span, depth: number): Value {
    const [name = '', ...fallback] = inner.split(':');
    if (name.startsWith('random.')) return new Obj({ at, randomAt: at });
    const found = depth < MAX_PLACEHOLDER_DEPTH ? this.valueOf(name, depth) : undefined;
    return (
      found ??
      (fallback.length > 0
        ? this.process.noteDefault(name, this.resolve(fallback.join(':'), at, depth))
        : new Obj({ at, unseen: `the setting ${name}` }))
    );
  }

  /** Of Spring's expression language, only a quoted placeholder is followed. */
  private expression(inner: string, at: Span, depth: number): Value {
    const [, quoted] = /^'([^']*)'(?:\.split\(.*\))?$/.exec(inner.trim()) ?? [];
    if (quoted !== undefined) return this.resolve(quoted, at, depth);
    return new Obj({ at, unseen: 'a Spring expression', randomAt: inner.includes('randomUUID') ? at : undefined });
  }
}
