import { readFile } from 'node:fs/promises';
import { Language as Grammar, Parser, Edit as TreeEdit, type Node, type Tree } from 'web-tree-sitter';
import type { Modules, Outline } from '../engine/dialect';
import type { Intent, Printer } from '../report/intent';
import type { Module } from '../ir/ir';
import type { DirectiveComment } from '../report/directive';
import type { Edit, Span } from '../report/span';
import { describesDeployment } from '../settings/deployment/deployments';
import { getOrInsert, memoizeWeak } from '../support/memo';
import type { Sources } from '../workspace/sources';
import { sourceKindOf } from './catalog';
import { printJson } from './json-printer';
import type { Language, Syntax } from './language';
import { frontEndOf, languages } from './languages';
import { Layout } from './layout';
import { excessOfText, excessOfTree } from './limits';
import { withLineFeeds } from './line-feeds';
import { errorsIn, parse, pointAt } from './parsing';
import { SearchResults } from './search-results';
import { enclosing, spanOf } from './syntax';
import { unparsedIn } from './unparsed';

interface FileState {
  /** The file's own number, which outlasts its edits. */
  readonly place: number;
  readonly saved: string;
  readonly text: string;
  /** By the pattern or search that was asked for. */
  readonly answers: Map<object | symbol, unknown>;
  /** The last refresh after which it was compared with its source. */
  checkedIn: number;
  outline?: Outline;
  tree?: Tree;
  /** The tree of the previous text, which makes the next parse incremental. */
  stale?: { readonly tree: Tree; readonly text: string };
  module?: Module;
  layout?: Layout;
  /** Why it has no tree, though one was asked for. */
  excess?: string;
  /** The first that a parse found. It outlasts the tree. */
  syntaxError?: Span;
}

/** A tree takes about twenty times the memory of its text. */
const ROOM_IN_CHARACTERS = 1_000_000;

/** Patterns that read alike share a key, which is compared by identity and not letter by letter. */
const keyOfPattern = memoizeWeak((pattern: RegExp) => Symbol.for(String(pattern)));

const kindsAmong = memoizeWeak(
  (files: readonly string[]) => new Set(files.flatMap((file) => sourceKindOf(file) ?? [])),
);

const DIRECTIVE = 'oncewise';
const noOutline: Outline = { types: [], bases: [], extensions: [] };

function printSettings(intent: Intent, text: string): Edit[] | undefined {
  // An edit of one deployment would leave the others as they are, so a fix has to find another place.
  if (describesDeployment(intent.at.file, text)) return undefined;
  return intent.at.file.endsWith('.json')
    ? printJson(intent, text)
    : languages.map((language) => language.printSettings?.(intent, text)).find(Boolean);
}

/** Grammars put a comment that opens a block beside the list of its statements, and a decorator beside its method. */
function codeBelow(file: string, comment: Node): Span | undefined {
  let first = comment.nextNamedSibling;
  while (first?.type.endsWith('comment')) first = first.nextNamedSibling;
  const isList = first?.type === 'statement_list' || (first?.type === 'block' && first.firstChild?.isNamed);
  if (isList) first = first?.namedChildren.find(({ type }) => !type.endsWith('comment')) ?? null;
  let last = first;
  while (last?.type === 'decorator') last = last.nextNamedSibling;
  // Above `.peek { … }` in a chain of calls, it is for that call's arguments.
  const isLink = /^\??\.$/.test(first?.previousSibling?.text ?? '');
  if (isLink) last = enclosing(first?.parent, ({ parent }) => parent?.type !== 'call_expression') ?? last;
  return first && last ? { file, start: first.startIndex, end: last.endIndex } : undefined;
}

/** It spares a parse. Some languages nest comments, so the marks are counted too. */
const mayEndInComment = (text: string): boolean =>
  /\/\/|#|\/\*|\*\//.test(text.slice(text.lastIndexOf('\n', text.length - 3) + 1)) ||
  text.lastIndexOf('/*') > text.lastIndexOf('*/') ||
  text.split('/*').length !== text.split('*/').length;

function differenceOf(before: string, after: string): TreeEdit {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (tail < shortest - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return new TreeEdit({
    startIndex: head,
    oldEndIndex: before.length - tail,
    newEndIndex: after.length - tail,
    startPosition: pointAt(before, head),
    oldEndPosition: pointAt(before, before.length - tail),
    newEndPosition: pointAt(after, after.length - tail),
  });
}

/** Parses and lowers files on demand, and keeps the results for as long as their text stays the same. */
export class ParsedFiles implements Modules {
  private static runtime: Promise<void> | undefined;
  private static readonly loads = new Map<string, Promise<void>>();
  private static readonly parsers = new Map<string, Parser>();
  private readonly files = new Map<string, FileState>();
  private readonly searches = new SearchResults();
  /** Between two refreshes, no text changes. */
  private refreshes = 0;
  /** For each file that has changed, the last refresh after which it did. */
  private readonly editedIn = new Map<string, number>();
  private allCheckedIn = 0;
  /** At least the length of the texts that have a tree. */
  private parsedCharacters = 0;

  constructor(
    private readonly sources: Sources,
    private readonly locateWasm: (modulePath: string) => string,
  ) {}

  async loadGrammars(language: Language): Promise<void> {
    const locateFile = () => this.locateWasm('web-tree-sitter/web-tree-sitter.wasm');
    await (ParsedFiles.runtime ??= Parser.init({ locateFile }));
    for (const { id, grammar } of kindsAmong(this.sources.files())) {
      if (!language.kinds.includes(id)) continue;
      // A grammar is never freed, so analyses that start together share one load.
      await getOrInsert(ParsedFiles.loads, grammar, async () => {
        const loaded = await Grammar.load(await readFile(this.locateWasm(grammar)));
        ParsedFiles.parsers.set(grammar, new Parser().setLanguage(loaded));
      });
    }
  }

  /** From here on, each file is compared with its source once more. */
  refresh(): void {
    this.refreshes++;
  }

  /** Gives a function that lists the known files whose text has changed since its last call, or since this one. */
  watch(): () => string[] {
    let since = this.refreshes;
    return () => {
      if (this.allCheckedIn !== this.refreshes) for (const file of this.files.keys()) this.stateOf(file);
      const edited = [...this.editedIn].flatMap(([file, refresh]) => (refresh > since ? file : []));
      since = this.allCheckedIn = this.refreshes;
      return edited;
    };
  }

  text(file: string): string {
    return this.stateOf(file).text;
  }

  derive<Answer>({ file, start, end }: Span, from: (text: string) => Answer): Answer {
    return from(this.text(file).slice(start, end));
  }

  has(file: string, word: string): boolean {
    const { place, text } = this.stateOf(file);
    return this.searches.has(place, text, word);
  }

  matches(file: string, pattern: RegExp): boolean {
    const state = this.stateOf(file);
    return getOrInsert(state.answers, keyOfPattern(pattern), () => pattern.test(state.text)) as boolean;
  }

  passes(file: string, test: (text: string) => boolean): boolean {
    return this.search(file, test);
  }

  search<Found>(file: string, find: (text: string) => Found): Found {
    const state = this.stateOf(file);
    return getOrInsert(state.answers, find, () => find(state.text)) as Found;
  }

  outline(file: string): Outline {
    const state = this.stateOf(file);
    return (state.outline ??= frontEndOf(file)?.outline(state.text, file) ?? noOutline);
  }

  syntax(file: string): Syntax | undefined {
    const state = this.stateOf(file);
    const { text, stale } = state;
    if (!state.tree && sourceKindOf(file)) state.excess ??= excessOfText(file, text);
    if (!state.tree && !state.excess) {
      stale?.tree.edit(differenceOf(stale.text, text));
      const [parser, language] = [ParsedFiles.parsers.get(sourceKindOf(file)?.grammar ?? ''), frontEndOf(file)];
      const tree = parser && language && parse(parser, language, text, stale?.tree);
      stale?.tree.delete();
      if (tree) this.parsedCharacters += text.length;
      const excess = tree ? excessOfTree(tree.rootNode) : undefined;
      const [error] = tree && !excess ? errorsIn(tree.rootNode) : [];
      state.syntaxError = error && spanOf(file, error);
      if (excess) tree?.delete();
      Object.assign(state, { tree: excess ? undefined : tree, stale: undefined, excess });
    }
    return state.tree && { file, text, root: state.tree.rootNode, layout: (state.layout ??= new Layout(file, text)) };
  }

  module(file: string): Module | undefined {
    const state = this.stateOf(file);
    const syntax = state.module ? undefined : this.syntax(file);
    const lowered = syntax && frontEndOf(file)?.lower(syntax);
    if (lowered && syntax.root.hasError) Object.assign(lowered, { unparsed: unparsedIn(file, syntax.root) });
    return (state.module ??= lowered);
  }

  /** Once the trees take up much memory, frees those of all other files. Nothing lowered from them may be in use. */
  makeRoomFor(files: readonly string[]): void {
    if (this.parsedCharacters < ROOM_IN_CHARACTERS) return;
    const needed = new Set(files);
    this.parsedCharacters = 0;
    for (const [file, state] of this.files) {
      if (!state.tree) continue;
      if (needed.has(file)) {
        this.parsedCharacters += state.text.length;
      } else {
        state.tree.delete();
        state.tree = state.module = undefined;
      }
    }
  }

  /** The files that were needed, and are past a limit. */
  refused(): { file: string; cause: string }[] {
    return [...this.files].flatMap(([file, { excess }]) =>
      excess && this.stateOf(file).excess ? { file, cause: excess } : [],
    );
  }

  /** Undefined too for a file that has not been parsed. */
  syntaxErrorIn(file: string): Span | undefined {
    return this.stateOf(file).syntaxError;
  }

  isComment(at: Span): boolean {
    return (
      mayEndInComment(this.text(at.file).slice(0, at.start + 2)) && this.commentAt(at.file, at.start) !== undefined
    );
  }

  /** The comments that speak to Oncewise. */
  directives(file: string): DirectiveComment[] {
    const text = this.text(file);
    const found = [];
    for (let offset = text.indexOf(DIRECTIVE); offset >= 0; offset = text.indexOf(DIRECTIVE, offset + 1)) {
      const comment = this.commentAt(file, offset);
      const isFirstWord = comment && !/\w/.test(text.slice(comment.startIndex, offset));
      if (isFirstWord)
        found.push({
          at: spanOf(file, comment),
          below: codeBelow(file, comment),
          text: text.slice(offset, comment.endIndex).replace(/\*\/$/, '').trim(),
        });
    }
    return found;
  }

  private commentAt(file: string, offset: number): Node | undefined {
    return enclosing(this.syntax(file)?.root.descendantForIndex(offset, offset + 1), (node) =>
      node.type.endsWith('comment'),
    );
  }

  readonly print: Printer = (intents) => {
    const edits: Edit[] = [];
    for (const intent of intents) {
      const { file } = intent.at;
      const syntax = this.syntax(file);
      const printed = syntax ? frontEndOf(file)?.print(intent, syntax) : printSettings(intent, this.text(file));
      // A block that is not closed yet has no inside to edit.
      if (!printed || printed.some(({ file, start, end }) => end < start || end > this.text(file).length))
        return undefined;
      edits.push(...printed);
    }
    const overlaps = (a: Edit, b: Edit) => a !== b && a.file === b.file && a.start < b.end && b.start < a.end;
    return edits.some((edit) => edits.some((other) => overlaps(edit, other))) ? undefined : edits;
  };

  private stateOf(file: string): FileState {
    const known = this.files.get(file);
    if (known?.checkedIn === this.refreshes) return known;
    if (known) known.checkedIn = this.refreshes;
    const saved = this.sources.read(file) ?? '';
    if (known?.saved === saved) return known;
    if (known) {
      this.searches.forget(known.place);
      this.editedIn.set(file, this.refreshes);
    }
    const text = withLineFeeds(saved);
    const stale = known?.tree ? { tree: known.tree, text: known.text } : known?.stale;
    const state: FileState = {
      place: known?.place ?? this.files.size,
      saved,
      text,
      stale,
      answers: new Map(),
      checkedIn: this.refreshes,
    };
    this.files.set(file, state);
    return state;
  }
}
