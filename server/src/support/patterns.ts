/** The source of a regular expression that matches just this text. */
export const patternOf = (text: string): string => text.replace(/\W/g, '\\$&');

/** The same pattern, with letters of any script in `\w`: `class SedJournalført` is one name. */
export const inAnyScript = ({ source, flags }: RegExp): RegExp =>
  new RegExp(
    source.replaceAll(/\[(?:\\.|[^\]\\])*\]|\\./g, (part) =>
      (part === '\\w' ? '[\\w]' : part).replace('\\w', '\\w\\u00c0-\\ufdff'),
    ),
    flags,
  );
