import type { Language } from './language';
import { csharp } from './runners/csharp';
import { javascript } from './runners/javascript';

const all = [csharp, javascript];

function named(name: string): Language {
  const language = all.find((each) => each.name === name);
  if (!language) throw new Error(`ORACLE_LANGUAGES has "${name}", not one of ${all.map((each) => each.name).join()}.`);
  return language;
}

export const languages = process.env.ORACLE_LANGUAGES?.split(',').map(named) ?? all;
