import type { Node } from 'jsonc-parser';
import { keyOf, member, stringOf } from '../../json';
import { splitName } from '../../names';
import { endOf, type Extent, type SchemaProblem, type Source } from '../../source';
import { faultOf, Tokens, unquoted, type Token } from '../../syntax/tokens';
import { isPrimitiveName } from '../model';
import { docIn, jsonValueIn, listNode, memberNode, numberNode, objectNode, textNode } from './nodes';

/** Compiles Avro IDL to the JSON that a registry is given. Messages are read and dropped: no topic carries them. */

const part = '(?:`[^`\\s]+`|[\\p{L}_][\\p{L}\\p{N}\\p{M}_]*)';
const wordPattern = new RegExp(`${part}(?:[.-]${part})*`, 'uy');

export const idlLogicalTypes: ReadonlyMap<string, readonly [type: string, logicalType: string]> = new Map([
  ['date', ['int', 'date']],
  ['time_ms', ['int', 'time-millis']],
  ['timestamp_ms', ['long', 'timestamp-millis']],
  ['local_timestamp_ms', ['long', 'local-timestamp-millis']],
  ['uuid', ['string', 'uuid']],
  ['decimal', ['bytes', 'decimal']],
]);

export interface Idl {
  /** One JSON object for each named type. */
  readonly types: readonly Node[];
  /** What `schema T;` names. */
  readonly main: Node | undefined;
  readonly namespace: string;
  /** As written. */
  readonly imports: readonly string[];
  readonly fault: SchemaProblem | undefined;
}

export function parseIdl(source: Source): Idl {
  const parser = new Parser(source);
  const fault = faultOf(source, () => parser.file());
  const { types, main, imports } = parser;
  return { types, main, imports, fault, namespace: stringOf(parser.namespace) ?? '' };
}

/** What stands before a declaration: its documentation and its annotations. */
interface Preamble {
  readonly start: Extent;
  readonly doc: Node[];
  readonly annotations: Node[];
}

/** `T?` has null first, unless the field's default is not null. */
type TypeMaker = (isNullFirst: boolean) => Node;

class Parser {
  readonly types: Node[] = [];
  readonly imports: string[] = [];
  main: Node | undefined;
  namespace: Node | undefined;
  private readonly tokens: Tokens;

  constructor(private readonly source: Source) {
    this.tokens = new Tokens(source.text, wordPattern);
  }

  file(): void {
    const { tokens } = this;
    tokens.start();
    if (tokens.accept('namespace')) {
      this.namespace = this.name('a namespace');
      tokens.expect(';');
    }
    if (tokens.accept('schema')) {
      this.main = this.type(this.preamble())(true);
      tokens.expect(';');
    }
    while (!tokens.isAtEnd) {
      const isFirst = tokens.taken.length === 0;
      const preamble = this.preamble();
      if (isFirst && tokens.accept('protocol')) this.protocol(preamble);
      else if (!this.declaration(preamble)) tokens.expected('a record, an enum, a fixed or an import');
    }
  }

  private protocol({ start, annotations }: Preamble): void {
    const { tokens } = this;
    const name = this.name('a name');
    const { namespace } = splitName(String(name.value), '');
    this.namespace = namespace
      ? textNode({ ...name, length: namespace.length }, namespace)
      : member(objectNode(start, annotations), 'namespace');
    tokens.block('{', () => {
      const preamble = this.preamble();
      if (!this.declaration(preamble)) this.message();
    });
    if (!tokens.isAtEnd) tokens.fail('Nothing may follow the protocol: move this inside it.');
  }

  private preamble(): Preamble {
    const { tokens } = this;
    const start = tokens.current;
    const annotations: Node[] = [];
    let { doc } = start;
    for (let at = tokens.accept('@'); at; at = tokens.accept('@')) {
      const key = String(this.name('the name of an annotation').value);
      const values: Node[] = [];
      tokens.within('(', () => values.push(jsonValueIn(tokens)));
      const extent = tokens.since(at);
      annotations.push(...values.map((value) => memberNode(key, value, extent)));
      doc ??= tokens.current.doc;
    }
    return { start, annotations, doc: doc ? [memberNode('doc', docIn(this.source, doc))] : [] };
  }

  /** An import or a named type. Says whether one came. */
  private declaration({ start, doc, annotations }: Preamble): boolean {
    const { tokens } = this;
    if (tokens.accept('import')) {
      if (!['idl', 'protocol', 'schema'].some((kind) => tokens.accept(kind)))
        tokens.expected('idl, protocol or schema');
      this.imports.push(unquoted(tokens.expectKind('string', 'a file name in quotes')));
      tokens.expect(';');
      return true;
    }
    if (!['record', 'error', 'enum', 'fixed'].some((kind) => tokens.is(kind))) return false;
    const keyword = tokens.take();
    const head = [memberNode('type', textNode(keyword, keyword.text)), memberNode('name', this.name('a name'))];
    const body = keyword.text === 'enum' ? this.symbols() : keyword.text === 'fixed' ? this.size() : this.fields();
    const inherited =
      this.namespace && !annotations.some((it) => keyOf(it) === 'namespace')
        ? [memberNode('namespace', this.namespace)]
        : [];
    this.types.push(objectNode(tokens.since(start), [...annotations, ...head, ...inherited, ...doc, ...body]));
    return true;
  }

  private symbols(): Node[] {
    const { tokens } = this;
    const symbols: Node[] = [];
    const braces = tokens.list('{', () => {
      this.preamble();
      symbols.push(this.name('a symbol'));
    });
    const members = [memberNode('symbols', listNode(braces, symbols))];
    if (!tokens.accept('=')) return members;
    members.push(memberNode('default', this.name('the default symbol')));
    tokens.expect(';');
    return members;
  }

  private size(): Node[] {
    const sizes: Node[] = [];
    this.tokens.within('(', () => sizes.push(jsonValueIn(this.tokens)));
    this.tokens.expect(';');
    return sizes.map((size) => memberNode('size', size));
  }

  private fields(): Node[] {
    const { tokens } = this;
    const fields: Node[] = [];
    const braces = tokens.block('{', () => {
      const preamble = this.preamble();
      const type = this.type(preamble, 'a field');
      const variables = [];
      do variables.push(this.variable(type, preamble.doc));
      while (tokens.accept(','));
      tokens.expect(';');
      // In `string a, b;` both fields stand for the whole statement.
      const sharing = variables.length > 1 && { isShared: true };
      for (const members of variables)
        fields.push({ ...objectNode(tokens.since(preamble.start), members), ...sharing });
    });
    return [memberNode('fields', listNode(braces, fields))];
  }

  private variable(type: TypeMaker, sharedDoc: readonly Node[]): Node[] {
    const { tokens } = this;
    const { doc, annotations } = this.preamble();
    const name = this.name('a field name');
    const value = tokens.accept('=') && jsonValueIn(tokens);
    const defaults = value ? [memberNode('default', value, tokens.since({ offset: endOf(name), length: 0 }))] : [];
    const isNullFirst = !value || value.type === 'null';
    return [
      ...annotations,
      memberNode('name', name),
      memberNode('type', type(isNullFirst)),
      ...(doc.length > 0 ? doc : sharedDoc),
      ...defaults,
    ];
  }

  private type({ start, annotations }: Preamble, what = 'a type'): TypeMaker {
    const { tokens } = this;
    const innerType = () => this.type(this.preamble())(true);
    const word = tokens.expectKind('word', what);
    const members = [memberNode('type', textNode(word, idlLogicalTypes.get(word.text)?.[0] ?? word.text))];
    const isComposite = ['union', 'array', 'map'].includes(word.text);
    const isBuiltIn = isPrimitiveName(word.text) || idlLogicalTypes.has(word.text);
    if (annotations[0] && (word.text === 'union' || !(isComposite || isBuiltIn))) {
      tokens.fail(
        `${word.text === 'union' ? 'A union' : 'The name of a type'} takes no annotation: put it just before the field's name.`,
        annotations[0],
      );
    }
    const branches: Node[] = [];
    if (word.text === 'union') tokens.list('{', () => branches.push(innerType()));
    else if (isComposite)
      tokens.within('<', () => members.push(memberNode(word.text === 'array' ? 'items' : 'values', innerType())));
    else members.push(...this.logicalType(word));

    const at = tokens.since(start);
    const isPlain = members.length === 1 && annotations.length === 0;
    const node =
      word.text === 'union'
        ? listNode(at, branches)
        : isPlain
          ? textNode(at, word.text.replaceAll('`', ''))
          : objectNode(at, [...annotations, ...members]);
    const mark = tokens.accept('?');
    if (!mark) return () => node;
    if (isComposite)
      tokens.fail(
        `A ? cannot follow ${word.text === 'array' ? 'an' : 'a'} ${word.text}: write a union with null.`,
        mark,
      );
    const [whole, nothing] = [tokens.since(start), textNode(mark, 'null')];
    return (isNullFirst) => listNode(whole, isNullFirst ? [nothing, node] : [node, nothing]);
  }

  private logicalType(word: Token): Node[] {
    const name = idlLogicalTypes.get(word.text)?.[1];
    if (name === undefined) return [];
    const members = [memberNode('logicalType', textNode(word, name))];
    if (name !== 'decimal') return members;
    const { tokens } = this;
    tokens.within('(', () => {
      members.push(memberNode('precision', jsonValueIn(tokens)));
      members.push(memberNode('scale', tokens.accept(',') ? jsonValueIn(tokens) : numberNode(word, '0')));
    });
    return members;
  }

  private message(): void {
    const { tokens } = this;
    this.type({ start: tokens.current, doc: [], annotations: [] }, 'a record, an enum or a message');
    this.name('a name');
    tokens.list('(', () => this.variable(this.type(this.preamble()), []));
    if (tokens.accept('throws')) {
      do this.name('the name of an error');
      while (tokens.accept(','));
    } else tokens.accept('oneway');
    tokens.expect(';');
  }

  /** Backticks let a keyword be a name. */
  private name(what: string): Node {
    const word = this.tokens.expectKind('word', what);
    return textNode(word, word.text.replaceAll('`', ''));
  }
}
