import type { Outline } from '../../engine/dialect';
import type { Language } from '../language';
import { newerPython } from '../newer-syntax';
import { failures } from '../../models/python/failures';
import { PythonHost } from '../../models/python/host';
import { library } from '../../models/python/library';
import { lowerModule } from './lower-module';
import { printPython } from './printer';
import { locate, pythonProjects } from './projects';
import { inAnyScript } from '../../support/patterns';

const classHeader = inAnyScript(/^[ \t]*class[ \t]+(\w+)([^:]{0,500})/gm);
const word = inAnyScript(/\w+/g);

function outline(text: string): Outline {
  const headers = [...text.matchAll(classHeader)];
  return {
    types: headers.map(([, name = '']) => name),
    bases: headers.flatMap(([, , bases = '']) => bases.match(word) ?? []),
    extensions: [],
  };
}

export const python: Language = {
  kinds: ['python'],
  dialect: {
    library,
    failures,
    defaultOf: () => undefined,
    accepts: () => true,
    modules: { locate },
    isDynamic: true,
    // Django's management commands.
    isCommand: ({ name, owner }) =>
      name === 'handle' && owner?.bases.some((base) => base.name === 'BaseCommand') === true,
    host: () => new PythonHost(),
  },
  newerSyntax: newerPython,
  outline,
  lower: lowerModule,
  projects: pythonProjects,
  print: printPython,
};
