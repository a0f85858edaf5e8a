import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { readdirSync, readFileSync, realpathSync, statSync, writeFileSync, type Stats } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { childOf, isWithin, normalise, pathBelow } from './paths';

const megabyte = 1024 * 1024;
export const sizeLimit = 8 * megabyte;

export type Content = { readonly text: string } | { readonly cause: string };

export const tooLarge = (size: number): Content => ({
  cause: `it is ${(size / megabyte).toFixed(1)} MB and the limit is ${sizeLimit / megabyte} MB`,
});

/** The system's own words for an error, such as "permission denied", without the path that Node appends. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno } = error as NodeJS.ErrnoException;
  return (errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1]) ?? error.message;
}

/** UTF-8, unless a byte order mark says UTF-16. */
export const decode = (bytes: Uint8Array): string => legacyHookDecode(bytes);

export function readContent(file: string): Content {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return { cause: 'it is not a regular file' };
    return stats.size > sizeLimit ? tooLarge(stats.size) : { text: decode(readFileSync(file)) };
  } catch (error) {
    return { cause: causeOf(error) };
  }
}

export const writeText = (file: string, text: string): void => writeFileSync(file, text);

/** Applies a test to the text of a file that is too large to analyse. Undefined for any other, or if it cannot be read. */
export function searchOversized(file: string, test: (text: string) => boolean): boolean | undefined {
  try {
    return statSync(file).size > sizeLimit ? test(decode(readFileSync(file))) : undefined;
  } catch {
    return undefined;
  }
}

/** Follows links. Undefined where the path leads nowhere. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Where a path leads within `root`, which may itself be reached through a link. Any other path stays as it is. */
export function targetOfLink(file: string, root: string): string {
  if (!statOf(file)) return file;
  const [realRoot, target] = [normalise(realpathSync(root)), normalise(realpathSync(file))];
  return isWithin(realRoot, target) ? childOf(root, pathBelow(realRoot, target)) : file;
}

/** Empty where the folder cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
