/** Helpers for the printers behind `oncewise debug`. */

export const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

/** A heading with its lines under it, or nothing if there are none. */
export const section = (heading: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [heading, ...indented(lines)] : [];

export const words = (...parts: readonly (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');

/** The names of the properties that are `true`, in brackets. A flag that is added to a type is printed with no more ado. */
export function flagsOf(object: object): string {
  const flags = Object.entries(object).flatMap(([name, value]) => (value === true ? name : []));
  return flags.length > 0 ? `[${flags.join(' ')}]` : '';
}

/** Names things in the order in which they are met: `c1`, `c2`. Their own ids differ from run to run. */
export function numbering(prefix: string): (thing: unknown) => string {
  const numbers = new Map<unknown, number>();
  return (thing) => {
    if (!numbers.has(thing)) numbers.set(thing, numbers.size + 1);
    return `${prefix}${numbers.get(thing)}`;
  };
}
