import { posix } from 'node:path';
import type { Evaluator } from '../engine/evaluate/evaluator';
import { addElement, newList } from '../engine/library/collections';
import { literal, Obj, objectsOf, textOf, type Value } from '../engine/values';
import type { Span } from '../report/span';
import { foldersUpFrom } from '../workspace/paths';
import { asDevelopmentOnly, isForDevelopment } from './development';
import { readSettingsFile } from './formats';
import { environmentOf } from '../engine/process-environment';
import type { SettingsNode } from './tree';

/** Settings files that the code opens by name. */

/** How many calls may lie between a path and its parser, as in `load(open(join(folder, name)).read())`. */
const MAX_WRAPPINGS = 6;
/** A longer file is data. */
const MAX_SETTINGS_LENGTH = 50_000;

/** The texts from which a path, a stream or a file's content was made, in order. */
export function textsBehind(value: Value | undefined, depth = 0): string[] {
  const text = textOf(value);
  if (text !== undefined) return [text];
  const [object] = depth < MAX_WRAPPINGS ? objectsOf(value) : [];
  const sources = object && !object.taint ? [object.parent, ...(object.inputs ?? [])] : [];
  return sources.flatMap((source) => textsBehind(source, depth + 1));
}

/** A working directory is not known, so a relative path is tried from the code's folder and each one above it. */
export function fileAt(ev: Evaluator, paths: readonly string[], { file: from }: Span): string | undefined {
  const { files } = environmentOf(ev.index.application).surroundings;
  return foldersUpFrom(posix.dirname(from))
    .flatMap((folder) => paths.map((path) => posix.join(folder, path.replaceAll('\\', '/'))))
    .find((file) => files.includes(file));
}

export function settingsIn(ev: Evaluator, file: string | undefined): SettingsNode | undefined {
  if (file === undefined) return undefined;
  const text = ev.index.modules.text(file);
  if (text.length > MAX_SETTINGS_LENGTH) return undefined;
  const { documents, errorAt } = readSettingsFile(file, text);
  return errorAt ? undefined : documents[0];
}

/** The settings file that a path, a stream or a file's content comes from. */
export function settingsBehind(ev: Evaluator, value: Value | undefined, at: Span): SettingsNode | undefined {
  const texts = textsBehind(value);
  const last = texts.findLastIndex((text) => /\.(?:ya?ml|json|toml|ini|cfg)$/i.test(text));
  // The texts before the name may be its folders.
  const paths = texts.slice(0, last + 1).map((_, first) => posix.join(...texts.slice(first, last + 1)));
  return settingsIn(ev, fileAt(ev, paths, at));
}

export function literalOf({ value = null, at }: SettingsNode): Value {
  const name = posix.basename(at.file);
  // `${NAME}` is filled in by code that is not followed.
  if (typeof value === 'string' && value.includes('${')) return new Obj({ at, unseen: `a placeholder in ${name}` });
  return literal(value, isForDevelopment(name) ? asDevelopmentOnly(at) : at);
}

/** Lists, and objects with a field for each key. `complete` makes such an object what the language's parser gives. */
export function valueOfSettings(ev: Evaluator, node: SettingsNode, complete?: (record: Obj, at: Span) => void): Value {
  if (node.text !== undefined) return literalOf(node);
  const object = node.isList ? newList(ev, node.at) : new Obj({ home: ev.region });
  for (const [name, child] of node.children) {
    const value = valueOfSettings(ev, child, complete);
    if (node.isList) addElement(ev, object, value, child, child.at);
    else ev.writeMember(object, name, value, { site: child, at: child.at, valueAt: child.at, keyAt: child.keyAt });
  }
  if (!node.isList) complete?.(object, node.at);
  return object;
}
