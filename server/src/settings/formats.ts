import { Comment, Pair, parseLines } from 'dot-properties';
import { parse as parseDotenv } from 'dotenv';
import { parseTree, type Node as JsonNode, type ParseError } from 'jsonc-parser';
import { ParseError as TomlError, parseTOML, type AST } from 'toml-eslint-parser';
import type { Primitive } from '../ir/ir';
import type { Span } from '../report/span';
import { getOrInsert } from '../support/memo';
import { patternOf } from '../support/patterns';
import { scalar, section, type SettingsFile, type SettingsNode } from './tree';
import { readYaml } from './yaml';

/** One reader for each format of settings file. */

type Reader = (file: string, text: string) => SettingsFile;

const wholeOf = (file: string): Span => ({ file, start: 0, end: 0 });

const readJson: Reader = (file, text) => {
  const spanOf = ({ offset, length }: Pick<JsonNode, 'offset' | 'length'>) => ({
    file,
    start: offset,
    end: offset + length,
  });
  function read(written: JsonNode, keyAt: Span): SettingsNode {
    if (!written.children) return scalar(written.value as Primitive, spanOf(written), keyAt);
    const node = section(spanOf(written), keyAt, written.type === 'array');
    written.children.forEach((child, index) => {
      const [key = child, value] = node.isList ? [child, child] : (child.children ?? []);
      if (value) node.children.set(node.isList ? String(index) : String(key.value), read(value, spanOf(key)));
    });
    return node;
  }
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  return { documents: root ? [read(root, spanOf(root))] : [], errorAt: errors[0] && spanOf(errors[0]) };
};

function scalarOfPair(file: string, text: string, { value, range = [0, 0, 0, 0] }: Pair): SettingsNode {
  const [keyStart, keyEnd, start, end] = range;
  const at = { file, start, end: start + text.slice(start, end).trimEnd().length };
  return scalar(value.trimEnd(), at, { file, start: keyStart, end: keyEnd });
}

/** Its keys stay flat, with their dots. In Spring, `#---` or `!---` starts another document. */
const readProperties: Reader = (file, text) => {
  const documents = [section(wholeOf(file))];
  for (const line of parseLines(text, true)) {
    if (line instanceof Comment && /^[#!]---\s*$/.test(line.comment)) documents.push(section(wholeOf(file)));
    else if (line instanceof Pair) documents.at(-1)?.children.set(line.key, scalarOfPair(file, text, line));
  }
  return { documents };
};

/** Properties under `[headers]`. No parser of INI files gives places. */
const readIni: Reader = (file, text) => {
  const root = section(wholeOf(file));
  let current = root;
  for (const line of parseLines(text, true)) {
    if (!(line instanceof Pair) || line.key.startsWith(';')) continue;
    const node = scalarOfPair(file, text, line);
    const [, header] = /^\[(.*?)\]/.exec(`${line.key} ${line.value}`) ?? [];
    if (header === undefined) current.children.set(line.key, node);
    else current = getOrInsert(root.children, header, () => section(node.keyAt));
  }
  return { documents: [root] };
};

const readDotenv: Reader = (file, text) => {
  const root = section(wholeOf(file));
  for (const [name, value] of Object.entries(parseDotenv(text))) {
    // The parser gives no places. Of two lines with one name, the last counts.
    const line = [
      ...text.matchAll(new RegExp(`^([ \\t]*(?:export +)?)${patternOf(name)}\\s*[=:][ \\t]*["']?`, 'gm')),
    ].at(-1);
    const [keyStart, start] = line ? [line.index + (line[1]?.length ?? 0), line.index + line[0].length] : [0, 0];
    const at = { file, start, end: text.startsWith(value, start) ? start + value.length : start };
    root.children.set(name, scalar(value, at, { file, start: keyStart, end: keyStart + name.length }));
  }
  return { documents: [root] };
};

const readToml: Reader = (file, text) => {
  const spanOf = ({ range: [start, end] }: AST.TOMLNode): Span => ({ file, start, end });
  const within = (outer: SettingsNode, path: readonly (string | number)[], at: Span) =>
    path.reduce((node, name) => getOrInsert(node.children, String(name), () => section(at)), outer);
  function add(table: SettingsNode, { key, value }: AST.TOMLKeyValue): void {
    const path = key.keys.map((part) => (part.type === 'TOMLBare' ? part.name : part.value));
    within(table, path.slice(0, -1), spanOf(key)).children.set(path.at(-1) ?? '', read(value, spanOf(key)));
  }
  function read(written: AST.TOMLContentNode, keyAt: Span): SettingsNode {
    if (written.type === 'TOMLValue')
      return scalar(
        written.value instanceof Date ? written.value.toISOString() : written.value,
        spanOf(written),
        keyAt,
      );
    const node = section(spanOf(written), keyAt, written.type === 'TOMLArray');
    if (written.type === 'TOMLInlineTable') for (const entry of written.body) add(node, entry);
    else written.elements.forEach((item, index) => node.children.set(String(index), read(item, keyAt)));
    return node;
  }
  const root = section(wholeOf(file));
  try {
    for (const part of parseTOML(text).body[0].body) {
      if (part.type === 'TOMLKeyValue') add(root, part);
      else for (const entry of part.body) add(within(root, part.resolvedKey, spanOf(part.key)), entry);
    }
    return { documents: [root] };
  } catch (error) {
    if (error instanceof TomlError) return { documents: [], errorAt: { file, start: error.index, end: error.index } };
    throw error;
  }
};

const readers: readonly (readonly [RegExp, Reader])[] = [
  [/\.ya?ml$/i, readYaml],
  [/\.json$/i, readJson],
  [/\.toml$/i, readToml],
  [/\.(?:ini|cfg)$/i, readIni],
  [/\.env(?:\.[^/]*)?$/, readDotenv],
];

/** More files than one application's settings and deployments; a scan of many passes through. */
const MAX_REMEMBERED = 2000;
const remembered = new Map<string, { readonly text: string; readonly result: SettingsFile }>();

/** A file with any other name is read as properties. */
export function readSettingsFile(file: string, text: string): SettingsFile {
  const known = remembered.get(file);
  if (known?.text === text) return known.result;
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  const result = (readers.find(([name]) => name.test(file))?.[1] ?? readProperties)(file, text);
  remembered.set(file, { text, result });
  return result;
}
