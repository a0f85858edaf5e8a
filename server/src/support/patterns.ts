/** The source of a regular expression that matches just this text. */
export const patternOf = (text: string): string => text.replace(/\W/g, '\\$&');
