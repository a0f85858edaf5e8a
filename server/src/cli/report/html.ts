import { escapeMarkup } from '../../support/markup';
import { printable } from '../terminal';

/** Text that is HTML already. Any other text is escaped where it goes into `html`. */
export class Html {
  constructor(readonly source: string) {}
}

type Part = Html | string | number | false | undefined | readonly Part[];

function sourceOf(part: Part): string {
  if (part instanceof Html) return part.source;
  if (typeof part === 'object') return part.map(sourceOf).join('');
  return part === false || part === undefined ? '' : escapeMarkup(printable(String(part)));
}

export const html = (strings: TemplateStringsArray, ...parts: Part[]): Html =>
  new Html(String.raw({ raw: strings.map((each) => each.replace(/\n\s*/g, '\n')) }, ...parts.map(sourceOf)));
