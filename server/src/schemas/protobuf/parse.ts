import { textOf, type Extent, type Source } from '../source';
import { faultOf, integerIn, Tokens, unquoted } from '../syntax/tokens';
import { quote } from '../wording';
import {
  forbiddenNumbers,
  isAmong,
  largestNumber,
  type Declared,
  type Definition,
  type Enum,
  type Field,
  type Label,
  type Message,
  type Numbered,
  type NumberRange,
  type ProtoFile,
  type Word,
} from './model';

/** Reads a `.proto` file, keeping the place of everything that a finding or a fix can be about. */

const wordPattern = /[A-Za-z_.][\w.]*/y;
const labels: readonly Label[] = ['optional', 'required', 'repeated'];

type Mutable<Whole> = {
  -readonly [Key in keyof Whole]: Whole[Key] extends readonly (infer Item)[] ? Item[] : Whole[Key];
};

export function parseProto(source: Source): ProtoFile {
  const parser = new Parser(source);
  const fault = faultOf(source, () => parser.file());
  const { isProto3, imports, topLevel, definitions, rpcTypes, tokens } = parser;
  const file = { source, isProto3, imports, topLevel, definitions, rpcTypes, package: parser.package };
  return { ...file, content: tokens.taken.join(' '), problems: fault ? [fault] : [] };
}

class Parser {
  readonly tokens: Tokens;
  readonly imports: Word[] = [];
  readonly topLevel: Definition[] = [];
  readonly definitions = new Map<string, Definition>();
  readonly rpcTypes: string[] = [];
  isProto3 = false;
  package: Word | undefined;

  constructor(private readonly source: Source) {
    this.tokens = new Tokens(source.text, wordPattern);
  }

  file(): void {
    const { tokens } = this;
    tokens.start();
    if (tokens.is('edition')) tokens.fail('The registry does not read editions: use syntax = "proto3".');
    if (tokens.accept('syntax')) {
      tokens.expect('=');
      const syntax = this.string('"proto3" or "proto2"');
      if (!/^proto[23]$/.test(syntax.text)) tokens.fail('The syntax is "proto3" or "proto2".', syntax);
      this.isProto3 = syntax.text === 'proto3';
      tokens.expect(';');
    }
    while (!tokens.isAtEnd) this.statement();
  }

  private statement(): void {
    const { tokens } = this;
    if (tokens.accept('package')) {
      if (this.package) tokens.fail('A file has only one package.', tokens.previous);
      this.package = this.dottedName('a package name');
      tokens.expect(';');
    } else if (tokens.accept('import')) {
      if (!tokens.accept('public')) tokens.accept('weak');
      this.imports.push(this.string('a file name in quotes'));
      tokens.expect(';');
    } else if (tokens.accept('service')) this.service();
    else if (!this.common('', this.topLevel)) tokens.expected('a message, an enum, an import or an option');
  }

  /** What may stand both in a file and in a message. Says whether one such came. */
  private common(prefix: string, siblings: Definition[]): boolean {
    const { tokens } = this;
    switch (tokens.current.text) {
      case 'message':
      case 'enum': {
        const keyword = tokens.take();
        const name = this.name('a name');
        siblings.push(keyword.text === 'enum' ? this.enum(keyword, name, prefix) : this.message(keyword, name, prefix));
        return true;
      }
      case 'extend': {
        const keyword = tokens.take();
        const extension = this.newMessage(keyword, this.dottedName('the name of a message'), prefix);
        tokens.block('{', () => tokens.accept(';') ?? this.field(extension, undefined));
        return true;
      }
      case 'option':
        this.optionStatement();
        return true;
      default:
        return tokens.accept(';') !== undefined;
    }
  }

  private scope(keyword: Extent, name: Word, prefix: string) {
    return {
      source: this.source,
      name: name.text,
      localName: prefix + name.text,
      nameAt: name,
      extent: keyword,
      braces: keyword,
      reservedNumbers: [],
      reservedNames: [],
    };
  }

  private newMessage(keyword: Extent, name: Word, prefix: string): Mutable<Message> {
    const scope = this.scope(keyword, name, prefix);
    return Object.assign(scope, {
      kind: 'message' as const,
      fields: [],
      nested: [],
      otherNumbers: [],
      isMapEntry: false,
    });
  }

  private define(definition: Definition): void {
    const { localName, nameAt } = definition;
    if (this.definitions.has(localName))
      this.tokens.fail(`${quote(localName)} is already defined: rename one of the two.`, nameAt);
    this.definitions.set(localName, definition);
  }

  private message(keyword: Extent, name: Word, prefix: string): Message {
    const { tokens } = this;
    const message = this.newMessage(keyword, name, prefix);
    const inner = `${message.localName}.`;
    this.define(message);
    message.braces = tokens.block('{', () => {
      if (tokens.is('option')) {
        const option = this.optionStatement();
        if (option.name === 'map_entry') message.isMapEntry = option.value.text === 'true';
      } else if (tokens.accept('reserved')) this.reserved(message);
      else if (tokens.accept('extensions')) this.extensions(message);
      else if (tokens.is('oneof')) this.oneof(message);
      else if (!this.common(inner, message.nested)) this.field(message, undefined);
    });
    message.extent = tokens.since(keyword);
    this.checkDistinct(message.fields, true);
    return message;
  }

  private oneof(message: Mutable<Message>): void {
    const { tokens, source } = this;
    const keyword: Extent = tokens.take();
    const name = this.name('a name');
    const oneof = { source, name: name.text, nameAt: name, extent: keyword };
    tokens.block('{', () => {
      if (tokens.is('option')) this.optionStatement();
      else if (!tokens.accept(';')) this.field(message, oneof);
    });
    oneof.extent = tokens.since(keyword);
  }

  private field(owner: Mutable<Message>, oneof: Declared | undefined): void {
    const { tokens, source } = this;
    const first = tokens.current;
    const label = labels.find((it) => tokens.accept(it));
    let key: string | undefined;
    let type = this.dottedName('a field').text;
    if (type === 'map' && tokens.is('<')) {
      tokens.within('<', () => {
        key = this.dottedName('the type of the keys').text;
        tokens.expect(',');
        type = this.dottedName('the type of the values').text;
      });
    }
    const typeAt = tokens.since(first);
    const name = this.name('a field name');
    if (!tokens.accept('=')) tokens.expected('a number, as in "= 1",');
    const numberAt = tokens.current;
    const number = this.number();
    const { jsonName, default: defaultValue, optionsAt } = this.options();
    if (type === 'group' && tokens.is('{')) {
      this.message(first, name, `${owner.localName}.`);
      owner.otherNumbers.push({ from: number, to: number });
      return;
    }
    tokens.expect(';');
    const field: Field = {
      source,
      owner,
      oneof,
      label,
      key,
      type,
      typeAt,
      number,
      numberAt,
      jsonName,
      optionsAt,
      name: name.text,
      nameAt: name,
      default: defaultValue,
      extent: tokens.since(first),
    };
    this.checkField(field);
    owner.fields.push(field);
  }

  private checkField({ label, key, oneof, typeAt, number, numberAt }: Field): void {
    const fail = (message: string, at: Extent = typeAt) => this.tokens.fail(message, at);
    if (label && (key ?? oneof)) fail(`A ${key ? 'map' : 'member of a oneof'} takes no label: remove ${quote(label)}.`);
    if (label === 'required' && this.isProto3) fail("Proto3 has no required fields: remove 'required'.");
    if (!label && !key && !oneof && !this.isProto3) {
      fail('A proto2 field needs a label: write "optional" before it, or start the file with syntax = "proto3";');
    }
    if (number < 1 || number > largestNumber || isAmong([forbiddenNumbers], number)) {
      const { from, to } = forbiddenNumbers;
      fail(`A field number is from 1 to ${largestNumber}, and not from ${from} to ${to}.`, numberAt);
    }
  }

  private checkDistinct(members: readonly Numbered[], byNumber: boolean): void {
    const seen = new Map<string | number, Numbered>();
    for (const member of members) {
      const { name, nameAt, number, numberAt } = member;
      if (seen.has(name)) this.tokens.fail(`There is already a ${quote(name)} here: rename or remove one.`, nameAt);
      const holder = byNumber ? seen.get(number) : undefined;
      if (holder) this.tokens.fail(`${quote(holder.name)} already has the number ${number}: take a new one.`, numberAt);
      seen.set(name, member).set(number, member);
    }
  }

  private enum(keyword: Extent, name: Word, prefix: string): Enum {
    const { tokens, source } = this;
    const type: Mutable<Enum> = Object.assign(this.scope(keyword, name, prefix), { kind: 'enum' as const, values: [] });
    this.define(type);
    type.braces = tokens.block('{', () => {
      if (tokens.is('option')) this.optionStatement();
      else if (tokens.accept('reserved')) this.reserved(type);
      else if (!tokens.accept(';')) {
        const nameAt = this.name('a value');
        if (!tokens.accept('=')) tokens.expected('a number, as in "= 1",');
        const numberAt = tokens.current;
        const number = this.number();
        this.options();
        tokens.expect(';');
        type.values.push({ source, name: nameAt.text, nameAt, number, numberAt, extent: tokens.since(nameAt) });
      }
    });
    type.extent = tokens.since(keyword);
    this.checkDistinct(type.values, false);
    return type;
  }

  private reserved({ reservedNames, reservedNumbers }: Mutable<Message | Enum>): void {
    const { tokens } = this;
    do {
      if (tokens.current.kind === 'string') reservedNames.push(this.string('a name').text);
      else reservedNumbers.push(this.range());
    } while (tokens.accept(','));
    tokens.expect(';');
  }

  private extensions({ otherNumbers }: Mutable<Message>): void {
    do otherNumbers.push(this.range());
    while (this.tokens.accept(','));
    this.options();
    this.tokens.expect(';');
  }

  private range(): NumberRange {
    const from = this.number();
    if (!this.tokens.accept('to')) return { from, to: from };
    return { from, to: this.tokens.accept('max') ? Infinity : this.number() };
  }

  private service(): void {
    const { tokens } = this;
    const argument = () =>
      tokens.within('(', () => {
        if (!tokens.isFollowedBy(')')) tokens.accept('stream');
        this.rpcTypes.push(this.dottedName('the name of a message').text);
      });
    const optionOr = (other: () => void) => {
      if (tokens.is('option')) this.optionStatement();
      else if (!tokens.accept(';')) other();
    };
    this.name('a name');
    tokens.block('{', () =>
      optionOr(() => {
        if (!tokens.accept('rpc')) tokens.expected('an rpc');
        this.name('a name');
        argument();
        if (!tokens.accept('returns')) tokens.expected('the word returns');
        argument();
        if (tokens.is('{')) tokens.block('{', () => optionOr(() => tokens.expected('an option')));
        else tokens.expect(';');
      }),
    );
  }

  private optionStatement(): { name: string; value: Word } {
    this.tokens.take();
    const option = this.option();
    this.tokens.expect(';');
    return option;
  }

  private options(): Partial<Pick<Field, 'jsonName' | 'default' | 'optionsAt'>> {
    if (!this.tokens.is('[')) return {};
    const values = new Map<string, Word>();
    const optionsAt = this.tokens.list('[', () => {
      const { name, value } = this.option();
      values.set(name, value);
    });
    return { optionsAt, jsonName: values.get('json_name'), default: values.get('default') };
  }

  /** As in `(validate.rules).string = { min_len: 1 }`. */
  private option(): { name: string; value: Word } {
    const { tokens, source } = this;
    const first = tokens.current;
    do {
      if (tokens.is('(')) tokens.within('(', () => this.dottedName('the name of an option'));
      else tokens.expectKind('word', 'the name of an option');
    } while (tokens.is('(') || tokens.current.text.startsWith('.'));
    const name = textOf(source, tokens.since(first));
    tokens.expect('=');
    if (tokens.current.kind === 'string') return { name, value: this.string('a value') };
    const start = tokens.current;
    if (!tokens.accept('-')) tokens.accept('+');
    if (tokens.is(';') || tokens.is(',')) tokens.expected('a value');
    tokens.skip();
    const extent = tokens.since(start);
    return { name, value: { ...extent, text: textOf(source, extent) } };
  }

  private name(what: string): Word {
    if (this.tokens.current.text.includes('.')) this.tokens.expected(what);
    return this.tokens.expectKind('word', what);
  }

  /** A long name may be broken at a dot. */
  private dottedName(what: string): Word {
    const { tokens } = this;
    const first = tokens.expectKind('word', what);
    let { text } = first;
    while (tokens.current.kind === 'word' && (text.endsWith('.') || tokens.current.text.startsWith('.'))) {
      text += tokens.take().text;
    }
    if (text.endsWith('.')) tokens.expected('a name');
    return text === first.text ? first : { ...tokens.since(first), text };
  }

  /** Strings that stand side by side are one. */
  private string(what: string): Word {
    const { tokens } = this;
    const first = tokens.expectKind('string', what);
    let text = unquoted(first);
    while (tokens.current.kind === 'string') text += unquoted(tokens.take());
    return { ...tokens.since(first), text };
  }

  private number(): number {
    const token = this.tokens.expectKind('number', 'a number');
    return Number(integerIn(token.text) ?? this.tokens.fail('A whole number is expected here.', token));
  }
}
