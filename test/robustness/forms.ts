import { sourceKindOf } from '../../server/src/frontends/catalog';
import type { Files } from '../support/analyse';

export interface Form {
  save(text: string, name: string): string;
  /** What no fix may bring into a file of this form. */
  readonly foreign?: RegExp;
}

/** YAML allows no tabs. */
const withTabs = (text: string, name: string): string => {
  const unit = /^ +(?=[^ *])/m.exec(text)?.[0];
  if (!unit || !sourceKindOf(name)) return text;
  return text.replace(/^ +/gm, (indent) => '\t'.repeat(Math.ceil(indent.length / unit.length)));
};

export const forms: Record<string, Form> = {
  'CRLF line ends': { save: (text) => text.replace(/\r?\n/g, '\r\n'), foreign: /(?<!\r)\n|\r(?!\n)/ },
  'carriage returns alone': { save: (text) => text.replace(/\r?\n/g, '\r') },
  tabs: { save: withTabs, foreign: /^\t+ {2}|^ +\t/m },
  'emoji and accents': {
    save(text, name) {
      const comment = sourceKindOf(name)?.lineComment ?? (/\.(?:ya?ml|properties)$/.test(name) ? '#' : undefined);
      return comment ? `${comment} Café 👩‍💻 支付 😀\n${text}` : text;
    },
  },
  'no last line end': { save: (text) => text.trimEnd() },
};

export const savedAs = (form: Form, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, form.save(text, name)]));
