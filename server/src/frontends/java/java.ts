import type { Outline } from '../../engine/dialect';
import { kotlinBinder } from '../../models/kotlin/binder';
import { kotlin } from '../kotlin/kotlin';
import type { Language } from '../language';
import { newerJava } from '../newer-syntax';
import { failures } from '../../models/jvm/failures';
import { JavaHost } from '../../models/jvm/host';
import { library } from '../../models/jvm/library';
import { lowerModule } from './lower-declarations';
import { accepts, defaultOf } from '../../models/jvm/primitives';
import { printSettings } from './print-settings';
import { printJava } from './printer';
import { javaProjects } from './projects';
import { inAnyScript } from '../../support/patterns';

const typeHeader = inAnyScript(
  /\b(?:class|interface|record|enum)(?=(?:\s|\/\/[^\n]*\n|\/\*[^*]*\*\/)+([A-Z_$\u00c0-\ufdff][\w$]*)((?:\/\/.*|[^{;]){0,2000}))/g,
);
const typeName = inAnyScript(/(?<!\w)[A-Z\u00c0-\ufdff]\w*/g);

function outline(text: string): Outline {
  const [types, bases]: [string[], string[]] = [[], []];
  for (const [, name = '', header = ''] of text.matchAll(typeHeader)) {
    types.push(name);
    const start = header.search(/\b(?:extends|implements)\b/);
    if (start >= 0) bases.push(...(header.slice(start).match(typeName) ?? []));
  }
  return { types, bases, extensions: [] };
}

const isKotlin = (file: string): boolean => file.endsWith('.kt') || file.endsWith('.KT');

export const java: Language = {
  kinds: ['java', 'kotlin'],
  guest: kotlin,
  dialect: {
    library,
    failures,
    injectionMarks: ['Autowired', 'Inject'],
    defaultOf,
    accepts,
    keepsMethodsApart: true,
    binderOf: (file) => (isKotlin(file) ? kotlinBinder : undefined),
    host: (application, modules) => new JavaHost(application, modules),
  },
  newerSyntax: newerJava,
  outline,
  lower: lowerModule,
  projects: javaProjects,
  print: printJava,
  printSettings,
};
