import type { Outline } from '../../engine/dialect';
import { getterName, setterName } from '../../ir/ir';
import type { Language } from '../language';
import { crossesDirective, skippedIn, skippedOnSecondLook } from './conditional-compilation';
import { failures } from '../../models/dotnet/failures';
import { GenericHost } from '../../models/dotnet/host';
import { library } from '../../models/dotnet/library';
import { lowerModule } from './lower-declarations';
import { accepts, defaultOf } from '../../models/dotnet/primitives';
import { printCsharp } from './printer';
import { csharpProjects } from './projects';
import { inAnyScript } from '../../support/patterns';

const typeHeader = inAnyScript(
  /\b(?:class|interface|struct|record|enum)(?=(?:\s|\/\/[^\n]*\n|\/\*[^*]*\*\/)+(\w+)((?:\/\/.*|[^{;]){0,2000}))/g,
);
const delegateHeader = inAnyScript(/\bdelegate\s[^(;{]*?(\w+)\s*(?:<[\w\s,]+>)?\s*\(/g);
const extensionReceiver = /\(\s*this\s/g;
const extensionBlock = /\bextension\s*[<(]/;
const methodHeader = inAnyScript(/[\w>\])?]\s+(\w+)\s*(?:<[^<>]*>)?\s*\(/g);
const propertyHeader = inAnyScript(/[\w>\])?]\s+(\w+)\s*(?:=>|\{)/g);
const word = inAnyScript(/\w+/g);
const lastWord = inAnyScript(/(\w+)\s*(?:<[^<>]*>)?\s*$/);

function outline(text: string): Outline {
  const [types, bases, extensions]: [string[], string[], string[]] = [[], [], []];
  for (const [, name = '', header = ''] of text.matchAll(typeHeader)) {
    types.push(name);
    if (header.includes(':')) bases.push(...(header.slice(header.indexOf(':')).match(word) ?? []));
  }
  if (text.includes('delegate ')) for (const [, name = ''] of text.matchAll(delegateHeader)) types.push(name);
  for (const { index } of text.matchAll(extensionReceiver)) {
    extensions.push(lastWord.exec(text.slice(Math.max(0, index - 200), index))?.[1] ?? '');
  }
  // The members of an `extension(…) { }` block have no `this` parameter to be found by.
  const block = text.includes('extension') ? text.search(extensionBlock) : -1;
  const members = block < 0 ? '' : text.slice(block);
  for (const [, name = ''] of members.matchAll(methodHeader)) extensions.push(name);
  for (const [, name = ''] of members.matchAll(propertyHeader)) extensions.push(getterName(name), setterName(name));
  return { types, bases, extensions };
}

export const csharp: Language = {
  kinds: ['csharp'],
  dialect: {
    library,
    failures,
    injectionMarks: ['ActivatorUtilitiesConstructor'],
    dynamicType: 'dynamic',
    defaultOf,
    accepts,
    host: (application, modules) => new GenericHost(application, modules),
  },
  skipped: skippedIn,
  skippedOnSecondLook,
  outline,
  lower: lowerModule,
  projects: csharpProjects,
  print(intent, syntax) {
    const edits = printCsharp(intent, syntax);
    return edits && crossesDirective(edits, syntax.text) ? undefined : edits;
  },
};
