/** To a compiler a lone carriage return ends a line, and to the grammars and text searches it does not. */
export const withLineFeeds = (text: string): string => (text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text);
