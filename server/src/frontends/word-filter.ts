/** How many characters are hashed together. */
const GRAM = 4;

/** The high bits of the hash of the last four characters. Each takes a byte of `recent`. */
const bitOf = (recent: number, shift: number): number => Math.imul(recent, 0x9e3779b1) >>> shift;

const next = (recent: number, text: string, at: number): number => (recent << 8) | (text.charCodeAt(at) & 0xff);

/**
 * A Bloom filter of every four characters in a row of one text. It rules out nearly any word that the text lacks, far
 * sooner than a search does, and takes a bit or two for each character.
 */
export class WordFilter {
  private readonly bits: Uint8Array;
  private readonly shift: number;

  constructor(text: string) {
    const shift = (this.shift = Math.clz32(Math.max(text.length, 64)));
    const bits = (this.bits = new Uint8Array(2 ** (32 - shift) / 8));
    for (let at = 0, recent = 0; at < text.length; at++) {
      const bit = bitOf((recent = next(recent, text, at)), shift);
      bits[bit >>> 3] = (bits[bit >>> 3] ?? 0) | (1 << (bit & 7));
    }
  }

  mayHave(word: string): boolean {
    for (let at = 0, recent = 0; at < word.length; at++) {
      const bit = bitOf((recent = next(recent, word, at)), this.shift);
      if (at >= GRAM - 1 && ((this.bits[bit >>> 3] ?? 0) & (1 << (bit & 7))) === 0) return false;
    }
    return true;
  }
}
