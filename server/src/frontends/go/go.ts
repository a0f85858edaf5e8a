import type { Outline } from '../../engine/dialect';
import type { Language } from '../language';
import { newerGo } from '../newer-syntax';
import { aroundOutsideCall } from '../../models/go/calls';
import { handleError, raiseOnReturn } from '../../models/go/errors';
import { Runtime } from '../../models/go/host';
import { failures, library } from '../../models/go/library';
import { lowerModule } from './lower-declarations';
import { printGo } from './printer';
import { goProjects, modules } from './projects';
import { accepts, defaultOf } from './types';
import { inAnyScript } from '../../support/patterns';

/** A type's declaration, alone or in a group, or the receiver of one of its methods. */
const typeMention = inAnyScript(
  /^(?:type\s+(\w+)|\s+(\w+)(?:\[.*\])?\s+(?:struct|interface|func)\b|func\s*\((?:\s|\/\/[^\n]*\n)*(?:\w+\s+|\w*\s*(?=\*))?\*?(\w+))/gm,
);

function outline(text: string): Outline {
  const types = [...text.matchAll(typeMention)].map(
    ([, alone, grouped, receiver]) => alone ?? grouped ?? receiver ?? '',
  );
  return { types, bases: [], extensions: [] };
}

export const go: Language = {
  kinds: ['go'],
  dialect: {
    library,
    failures,
    reflectiveCall: 'Call',
    defaultOf,
    accepts,
    modules,
    aroundOutsideCall,
    isDynamic: true,
    isWiredByCalls: true,
    raisesOnReturn: raiseOnReturn,
    aroundBranch: handleError,
    host: () => new Runtime(),
  },
  newerSyntax: newerGo,
  outline,
  lower: lowerModule,
  projects: goProjects,
  print: printGo,
};
