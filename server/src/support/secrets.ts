/** Any string literal may be a secret, so source is quoted without them. */

const simpleLiteral = /(["'`])(?:(?!\1)[^\\{"'`])*\1/y;

/**
 * An expression for a message, with `…` for the text of each literal. From one that has an escape, an interpolation or
 * a quote in it, all is left out, since only a parser knows where that ends.
 */
export function masked(code: string): string {
  const start = code.search(/["'`]/);
  if (start < 0) return code;
  simpleLiteral.lastIndex = start;
  const [literal] = simpleLiteral.exec(code) ?? [];
  const [lead, quote] = [code.slice(0, start), code.charAt(start)];
  const isSure = literal !== undefined && !code.startsWith(quote.repeat(3), start) && !/\/[/*]|#/.test(lead);
  if (!isSure) return `${lead}${quote}…`;
  return lead + (literal.length > 2 ? `${quote}…${quote}` : literal) + masked(code.slice(start + literal.length));
}
