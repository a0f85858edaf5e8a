import type { Language } from './language';
import { csharp } from './runners/csharp';
import { go } from './runners/go';
import { java } from './runners/java';
import { javascript } from './runners/javascript';
import { python } from './runners/python';

const all = [csharp, java, javascript, python, go];

function named(name: string): Language {
  const language = all.find((each) => each.name === name);
  if (!language) throw new Error(`ORACLE_LANGUAGES has "${name}", not one of ${all.map((each) => each.name).join()}.`);
  return language;
}

export const languages = process.env.ORACLE_LANGUAGES?.split(',').map(named) ?? all;
