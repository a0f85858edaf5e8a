import { posix } from 'node:path';
import { asDevelopmentOnly, isForDevelopment } from '../../settings/development';
import { readSettingsFile } from '../../settings/formats';
import type { ProcessEnvironment } from '../../engine/process-environment';
import { scalar, type SettingsNode } from '../../settings/tree';
import { getOrInsert } from '../../support/memo';

/** The keys of the `appsettings*.json` files and of the environment. */

export interface Key {
  /** As it was first written. */
  readonly name: string;
  /** Several where only other environments define it. */
  entries: SettingsNode[];
  rank: number;
  /** A deployment gives it a value that its files do not show. */
  isHidden?: boolean;
  readonly children: Map<string, Key>;
}

/** A key keeps the entries of the highest rank that defines it. */
const ranks = { development: 0, otherEnvironment: 1, shipped: 2, variable: 3 };

const newKey = (name: string): Key => ({ name, entries: [], rank: -1, children: new Map() });

const environmentOfFile = (file: string): string =>
  posix
    .basename(file)
    .toLowerCase()
    .replace(/^appsettings\.?|\.?json$/g, '');

/** The base file, then Production over it, then the environment. Another environment's file counts where those do not define the key. */
export class Settings {
  private readonly root = newKey('');
  private readonly loaded = new Set<string>();
  private readonly asked = new Set<string>();
  private readonly prefixes = ['', 'DOTNET_', 'ASPNETCORE_'];

  constructor(
    files: readonly string[],
    private readonly read: (file: string) => string,
    private readonly process: ProcessEnvironment,
  ) {
    const named =
      files.length > 1
        ? (process.exactly('DOTNET_ENVIRONMENT') ?? process.exactly('ASPNETCORE_ENVIRONMENT'))?.text
        : undefined;
    const shipped = ['', named && !isForDevelopment(named) ? named.toLowerCase() : 'production'];
    const order = (file: string) => shipped.indexOf(environmentOfFile(file));
    for (const file of files.toSorted((a, b) => order(a) - order(b))) {
      const otherRank = isForDevelopment(environmentOfFile(file)) ? ranks.development : ranks.otherEnvironment;
      this.add(file, order(file) >= 0 ? ranks.shipped : otherRank);
    }
  }

  add(file: string, rank = ranks.shipped): void {
    if (this.loaded.has(file)) return;
    this.loaded.add(file);
    const [document] = readSettingsFile(file, this.read(file)).documents;
    if (document) this.define(this.root, document, rank);
  }

  /** `AddEnvironmentVariables("ORDERS_")`. */
  addPrefix(prefix: string): void {
    this.prefixes.push(prefix);
    this.asked.clear();
  }

  find(path: readonly string[]): Key | undefined {
    this.addVariables(path.join('__'));
    return path.reduce((key: Key | undefined, name) => key?.children.get(name.toLowerCase()), this.root);
  }

  /** `Kafka__GroupId` sets `Kafka:GroupId`. */
  private addVariables(section: string): void {
    if (this.asked.has(section)) return;
    this.asked.add(section);
    for (const prefix of this.prefixes) {
      for (const [name, { text, at, keyAt }] of this.process.under(prefix + section)) {
        const path = name.slice(prefix.length).split(/__|:/);
        if (
          !name.startsWith(prefix) ||
          !`${path.join('__')}__`.toLowerCase().startsWith(section && `${section}__`.toLowerCase())
        )
          continue;
        const key = path.reduce(childOf, this.root);
        this.define(key, scalar(text ?? '', at, keyAt), ranks.variable);
        key.isHidden = text === undefined;
      }
    }
  }

  private define(key: Key, written: SettingsNode, rank: number): void {
    const entry = rank === ranks.development ? { ...written, at: asDevelopmentOnly(written.at) } : written;
    // Of two shipped files the later wins, but a section stays where it was first written.
    const replaces = rank > key.rank || (rank === key.rank && rank >= ranks.shipped && entry.text !== undefined);
    if (replaces) Object.assign(key, { entries: [entry], rank });
    else if (rank === key.rank && rank < ranks.shipped) key.entries.push(entry);
    for (const [name, child] of entry.children) this.define(name.split(':').reduce(childOf, key), child, rank);
  }
}

const childOf = (key: Key, name: string): Key => getOrInsert(key.children, name.toLowerCase(), () => newKey(name));
