import type { Span } from '../report/span';
import { groupBy } from '../support/groups';
import { getOrInsert, memoizeWeak, memoizeWeakByKey } from '../support/memo';
import type { Application, Dialect, Modules, Outline } from '../engine/dialect';
import type { FieldDecl, FunctionDecl, Import, Module, TypeDecl, TypeRef } from '../ir/ir';
import { summaryOf } from '../ir/walk';
import { hintsIn, type Hints } from './outlines';
import { standsAlone } from './text-search';
import type { TypeArguments } from '../engine/values';

/**
 * Name resolution for one application: from a name to its declaration, and from a type to its members, bases and subtypes.
 * A text search says which files to parse, so most never are. An index lasts for one evaluation.
 */

/** A type as one of its subtypes sees it: `decl` is absent where the workspace does not declare it. */
export interface Ancestor {
  readonly type: TypeRef;
  readonly decl?: TypeDecl;
}

/** What a written type turned out to mean in one file. */
interface Resolution {
  readonly type: TypeRef;
  readonly decl: TypeDecl | undefined;
}

export interface DeclaredField {
  readonly field: FieldDecl;
  readonly owner: TypeDecl;
}

/** A type's own and inherited members by name, nearest first. */
interface Members {
  readonly fields: ReadonlyMap<string, readonly DeclaredField[]>;
  readonly methods: ReadonlyMap<string, readonly FunctionDecl[]>;
}

const noFunctions: readonly FunctionDecl[] = [];

const holding = (word: string) => (text: string) => text.includes(word);

const importsOf = memoizeWeak(({ imports = [] }: Module) => groupBy(imports, ({ local }) => local));

export function substitute(type: TypeRef, typeArgs: TypeArguments | undefined): TypeRef {
  if (!typeArgs?.size) return type;
  if (type.args.length === 0) return typeArgs.get(type.name) ?? type;
  return { ...type, args: type.args.map((arg) => substitute(arg, typeArgs)) };
}

export const bindTypeParams = (params: readonly string[], args: readonly TypeRef[]): Map<string, TypeRef> =>
  new Map(params.flatMap((param, index) => (args[index] ? [[param, args[index]] as const] : [])));

export function sharedPrefix(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return first.lastIndexOf('/', length);
}

/** Finds declarations by name within one application, parsing a file only when a name leads to it. */
export class ProgramIndex {
  /** Functions with more callers or instances than are evaluated. */
  readonly cutShort = new Set<FunctionDecl>();
  /** Functions that more tests run, in the same way, than get a verdict. */
  readonly crowded = new Set<FunctionDecl>();
  private hints: Hints | undefined;
  private readonly filesByWord = new Map<string, string[]>();
  private readonly ancestries = new Map<TypeDecl, TypeDecl[]>();
  private readonly resolvedIn = new Map<string, Map<string, Resolution[]>>();
  private readonly extensionsByName = new Map<string, FunctionDecl[]>();
  private readonly subtypesByParent = new Map<TypeDecl | string, TypeDecl[]>();
  private readonly opened = new Map<string, TypeDecl[]>();
  private readonly libraries = new Map<string, string | undefined>();
  private readonly plainAncestors = new Map<TypeDecl, Ancestor[]>();
  private readonly members = new Map<TypeDecl, Members>();
  private readonly typesByName = new Map<string, TypeDecl[]>();
  private readonly wholeOfPart = new Map<TypeDecl, TypeDecl>();

  constructor(
    readonly application: Application,
    readonly modules: Modules,
    /** Namespaces that are modelled, and stay so where the workspace holds their source. */
    readonly modelled: ReadonlySet<string>,
    private readonly importing?: Dialect['modules'],
  ) {}

  /** The files whose text has a word in it. */
  filesWith(word: string): readonly string[] {
    return getOrInsert(this.filesByWord, word, () =>
      this.application.files.filter((file) => this.modules.has(file, word)),
    );
  }

  get hasModules(): boolean {
    return this.importing !== undefined;
  }

  /** The modelled library whose source a file is. */
  libraryOf(file: string): string | undefined {
    return getOrInsert(this.libraries, file, () => this.application.libraryOf?.(file, this.modelled));
  }

  locate(from: string, importer: string): readonly string[] {
    if (this.modelled.has(from)) return [];
    const files = this.importing?.locate(from, importer, this.application) ?? [];
    return files[0] !== undefined && this.libraryOf(files[0]) ? [] : files;
  }

  /** A type under its own name, with the module that the file imports it from. */
  imported(type: TypeRef, file: string): TypeRef {
    const module = type.from === undefined ? this.modules.module(file) : undefined;
    if (!module?.imports) return type;
    const parts = type.qualifier?.split('.');
    const source = importsOf(module).get(parts?.[0] ?? type.name)?.[0];
    if (!source) return type;
    const name = type.qualifier || source.name === 'default' ? type.name : (source.name ?? type.name);
    const qualifier = parts && [source.name ?? [], parts.slice(1)].flat().join('.');
    return { ...type, name, from: source.from, qualifier: qualifier === '' ? undefined : qualifier };
  }

  /** The declaration that a name means in a file. */
  resolve(type: TypeRef, from: string): TypeDecl | undefined {
    const resolved = getOrInsert(this.resolvedIn, from, () => new Map());
    const namesakes = getOrInsert(resolved, type.name, () => []);
    const known = namesakes.find(
      ({ type: other }) =>
        other.args.length === type.args.length && other.qualifier === type.qualifier && other.from === type.from,
    );
    if (known) return known.decl;
    const decl = this.find(type, from);
    namesakes.push({ type, decl });
    return decl;
  }

  private find(written: TypeRef, from: string): TypeDecl | undefined {
    const type = this.imported(written, from);
    const located = type.from === undefined ? undefined : this.importing && this.locate(type.from, from);
    const exporter = located?.[0] === undefined ? undefined : this.modules.module(located[0]);
    const isWhole = ({ local, name = 'default' }: Import) => local === type.name && name === 'default';
    const whole = exporter?.types.find(({ name }) => name === exporter.defaultName);
    if (whole && this.modules.module(from)?.imports?.some(isWhole)) return whole;
    const named = located?.length === 0 ? [] : this.typesNamed(type.name);
    const isImported = (decl: TypeDecl) =>
      located?.includes(decl.at.file) ?? (type.from === undefined || `${type.from}.`.startsWith(`${decl.namespace}.`));
    // A module may pass on a type that another declares.
    const candidates = located && !named.some(isImported) ? named : named.filter(isImported);
    if (candidates.length === 0) return undefined;
    const module = this.modules.module(from);
    const qualifier = located ? undefined : type.qualifier;
    const fitness = (decl: TypeDecl) =>
      Number(decl.typeParams.length === type.args.length) * 8 +
      Number(decl.at.file === from) * 4 +
      Number(module?.types.some((own) => `${own.namespace}.`.startsWith(`${decl.namespace}.`)) ?? false) * 2 +
      Number(module?.uses.includes(decl.namespace) ?? false) +
      // A bare `Shovel` is not the `Config.Shovel` of another file.
      Number(!decl.outer || qualifier !== undefined) / 2 +
      sharedPrefix(decl.at.file, from) / 1e4;
    const isMeant = (decl: TypeDecl) =>
      (type.args.length === 0 || decl.typeParams.length === type.args.length) &&
      (!qualifier ||
        `.${decl.namespace}`.endsWith(`.${qualifier}`) ||
        `.${qualifier}`.endsWith(`.${decl.outer?.name}`));
    return candidates.filter(isMeant).sort((a, b) => fitness(b) - fitness(a))[0];
  }

  /** The declared types whose static members a file uses by their bare names. */
  openedIn(file: string): readonly TypeDecl[] {
    return getOrInsert(this.opened, file, () =>
      (this.modules.module(file)?.staticUses ?? []).flatMap((type) => this.resolve(type, file) ?? []),
    );
  }

  /** All the parts of a partial type as one. */
  whole(part: TypeDecl): TypeDecl {
    if (part.isPartial) this.typesNamed(part.name);
    return this.wholeOfPart.get(part) ?? part;
  }

  /** The type itself, then its bases, nearest first, with type arguments carried up. */
  ancestors(type: TypeRef, decl: TypeDecl | undefined): readonly Ancestor[] {
    if (!decl) return [{ type }];
    const isPlain = type.args.length === 0 && type.name === decl.name;
    return isPlain
      ? getOrInsert(this.plainAncestors, decl, () => this.findAncestors(type, decl))
      : this.findAncestors(type, decl);
  }

  private findAncestors(type: TypeRef, decl: TypeDecl): Ancestor[] {
    const found: Ancestor[] = [{ type, decl }];
    for (const { type: current, decl: declared } of found) {
      if (!declared) continue;
      const typeArgs = bindTypeParams(declared.typeParams, current.args);
      for (const base of declared.bases) {
        const resolved = this.resolve(base, declared.at.file);
        // A class may take the name of the outside class that it extends.
        const baseDecl = resolved === declared ? undefined : resolved;
        if (!baseDecl || !found.some((known) => known.decl === baseDecl)) {
          found.push({ type: substitute(this.imported(base, declared.at.file), typeArgs), decl: baseDecl });
        }
      }
    }
    return found;
  }

  /** The declared ancestors alone, classes before interfaces. */
  lineage(decl: TypeDecl): readonly TypeDecl[] {
    return getOrInsert(this.ancestries, decl, () =>
      this.ancestors({ name: decl.name, args: [] }, decl)
        .flatMap((ancestor) => ancestor.decl ?? [])
        .sort((a, b) => Number(a.kind === 'interface') - Number(b.kind === 'interface')),
    );
  }

  field(decl: TypeDecl, name: string): DeclaredField | undefined {
    return this.membersOf(decl).fields.get(name)?.[0];
  }

  /** Overrides come before what they override. */
  methods(decl: TypeDecl, name: string): readonly FunctionDecl[] {
    return this.membersOf(decl).methods.get(name) ?? noFunctions;
  }

  private membersOf(decl: TypeDecl): Members {
    return getOrInsert(this.members, decl, () => {
      const lineage = this.lineage(decl);
      const fields = lineage.flatMap((owner) => owner.fields.map((field) => ({ field, owner })));
      const methods = lineage.flatMap((owner) => owner.methods.filter((fn) => !fn.isConstructor));
      return { fields: groupBy(fields, ({ field }) => field.name), methods: groupBy(methods, (fn) => fn.name) };
    });
  }

  /** The methods of a type and its bases that assign a field of this name. */
  readonly writers = memoizeWeakByKey((decl: TypeDecl, name: string): readonly FunctionDecl[] =>
    this.lineage(decl).flatMap((type) => type.methods.filter((fn) => this.assigns(fn, name))),
  );

  /** A text search spares most functions from being lowered. */
  assigns(fn: FunctionDecl, name: string): boolean {
    return this.modules.derive(fn.at, (text) => standsAlone(name, text)) && summaryOf(fn).assigns.has(name);
  }

  source(at: Span): string {
    return this.modules.derive(at, (text) => text);
  }

  /** Whether a span's text has a word in it. Unlike `source`, the answer outlives a comment that is typed there. */
  readonly mentions = memoizeWeakByKey((at: Span, word: string): boolean => this.modules.derive(at, holding(word)));

  /** Whether a span's text is just this. */
  reads(at: Span, expected: string): boolean {
    return this.modules.derive(at, (text) => text === expected);
  }

  /** Every type below a declared or outside one. */
  subtypes(name: string, decl: TypeDecl | undefined): readonly TypeDecl[] {
    return getOrInsert(this.subtypesByParent, decl ?? name, () => this.findSubtypes(name, decl));
  }

  private findSubtypes(name: string, decl: TypeDecl | undefined): TypeDecl[] {
    const found: TypeDecl[] = [];
    const pending = [{ name, decl }];
    for (const parent of pending) {
      for (const part of this.modulesHinting('bases', parent.name).flatMap((module) => module.types)) {
        const type = this.whole(part);
        const isBase = (base: TypeRef) =>
          base.name === parent.name && (!parent.decl || this.resolve(base, part.at.file) === parent.decl);
        if (type === decl || found.includes(type) || !part.bases.some(isBase)) continue;
        found.push(type);
        pending.push({ name: type.name, decl: type });
      }
    }
    return found;
  }

  extensions(name: string): readonly FunctionDecl[] {
    return getOrInsert(this.extensionsByName, name, () =>
      this.modulesHinting('extensions', name)
        .flatMap((module) => module.types)
        .filter((type) => !this.modelled.has(type.namespace))
        .flatMap((type) => type.methods.filter((fn) => fn.isExtension && fn.name === name)),
    );
  }

  /** The types of the files that may declare something of this name which code can name without its class. */
  typesDeclaring(name: string): TypeDecl[] {
    return this.modulesHinting('extensions', name).flatMap(({ types }) => types);
  }

  private modulesHinting(kind: keyof Outline, name: string): Module[] {
    this.hints ??= hintsIn(this.application.files, this.modules);
    return (this.hints[kind].get(name) ?? []).flatMap((file) => this.modules.module(file) ?? []);
  }

  private typesNamed(name: string): TypeDecl[] {
    return getOrInsert(this.typesByName, name, () => {
      const parts = this.modulesHinting('types', name).flatMap((m) =>
        m.types.filter((type) => type.name === name && !this.modelled.has(type.namespace)),
      );
      return [...new Set(parts.map((part) => this.joinParts(part, parts)))];
    });
  }

  private joinParts(part: TypeDecl, namesakes: readonly TypeDecl[]): TypeDecl {
    const parts = namesakes.filter((other) => other.isPartial && other.namespace === part.namespace);
    if (!part.isPartial || parts.length === 1) return part;
    const whole = this.wholeOfPart.get(part) ?? {
      ...part,
      bases: parts.flatMap((each) => each.bases),
      fields: parts.flatMap((each) => each.fields),
      methods: parts.flatMap((each) => each.methods),
    };
    for (const each of parts) this.wholeOfPart.set(each, whole);
    return whole;
  }
}
