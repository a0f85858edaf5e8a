import type { Outline } from '../../engine/dialect';
import type { Language } from '../language';
import { newerJavascript } from '../newer-syntax';
import { failures } from '../../models/node/failures';
import { library } from '../../models/node/library';
import { lowerModule } from './lower-module';
import { printJavascript } from './printer';
import { locate, nodeProjects } from './projects';
import { NodeRuntime } from '../../models/node/runtime';
import { inAnyScript } from '../../support/patterns';

const typeHeader = inAnyScript(/\b(?:class|interface|type) +([\w$]+)(?=([^{=;]{0,300}))/g);
const word = inAnyScript(/[\w$]+/g);

function outline(text: string): Outline {
  const headers = [...text.matchAll(typeHeader)];
  return {
    types: headers.map(([, name = '']) => name),
    bases: headers.flatMap(([, , rest = '']) => (/\b(?:extends|implements)\b/.test(rest) && rest.match(word)) || []),
    extensions: [],
  };
}

/** TypeScript and JavaScript, as ES modules or CommonJS. */
export const javascript: Language = {
  kinds: ['typescript', 'javascript'],
  dialect: {
    library,
    failures,
    defaultOf: () => undefined,
    accepts: () => true,
    isDynamic: true,
    adoptsTasks: true,
    modules: { locate },
    host: () => new NodeRuntime(),
  },
  newerSyntax: newerJavascript,
  outline,
  lower: lowerModule,
  projects: nodeProjects,
  print: printJavascript,
};
