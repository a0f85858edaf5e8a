import { diffLines } from 'diff';
import { accessSync, constants, readFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { causeOf, decode } from './disk';

/** Writes a file's new text in the encoding that the file has. */

const byteOrderMarks = [
  { mark: Buffer.from([0xef, 0xbb, 0xbf]), encode: (text: string) => Buffer.from(text) },
  { mark: Buffer.from([0xff, 0xfe]), encode: (text: string) => Buffer.from(text, 'utf16le') },
  { mark: Buffer.from([0xfe, 0xff]), encode: (text: string) => Buffer.from(text, 'utf16le').swap16() },
];
const plain = { mark: Buffer.alloc(0), encode: (text: string) => Buffer.from(text) };

/** Bytes that are not UTF-8 were read as U+FFFD, so the lines that stay are copied from the file. */
function withOwnBytes(bytes: Buffer, before: string, after: string): Buffer | undefined {
  const lines = bytes.toString('latin1').split(/(?<=\n)/);
  const parts: Buffer[] = [];
  for (const { added, removed, count, value } of diffLines(before, after)) {
    if (added && value.includes('\uFFFD')) return undefined;
    const part = added ? Buffer.from(value) : Buffer.from(lines.splice(0, count).join(''), 'latin1');
    if (!removed) parts.push(part);
  }
  return Buffer.concat(parts);
}

export type Rewrite = { readonly write: () => void } | { readonly cause: string };

/** Checks that the file still holds `before` and can take `after`. The write replaces it whole or not at all. */
export function prepareRewrite(file: string, before: string, after: string): Rewrite {
  try {
    accessSync(file, constants.W_OK);
    const old = readFileSync(file);
    if (decode(old) !== before) return { cause: 'it has changed since it was read' };
    const { mark, encode } = byteOrderMarks.find(({ mark }) => mark.equals(old.subarray(0, mark.length))) ?? plain;
    const body = old.subarray(mark.length);
    const bytes = encode(before).equals(body) ? encode(after) : withOwnBytes(body, before, after);
    if (!bytes || decode(Buffer.concat([mark, bytes])) !== after)
      return { cause: 'a line that would change is not valid Unicode' };
    return { write: () => writeFileAtomic.sync(file, Buffer.concat([mark, bytes])) };
  } catch (error) {
    return { cause: causeOf(error) };
  }
}

export const startsWithByteOrderMark = (file: string): boolean => readFileSync(file, 'utf8').startsWith('\uFEFF');
