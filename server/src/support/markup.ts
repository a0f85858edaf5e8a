/** For the text and the attributes of HTML and XML. XML cannot hold most control characters at all, not even as entities. */
export const escapeMarkup = (text: string): string =>
  text
    .replace(/[^\P{Cc}\n]|[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[<>&"'\n]/g, (character) => `&#${character.charCodeAt(0)};`);
