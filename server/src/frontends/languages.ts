import { sourceKindOf } from './catalog';
import { csharp } from './csharp/csharp';
import { go } from './go/go';
import { java } from './java/java';
import { javascript } from './javascript/javascript';
import type { FrontEnd, Language } from './language';
import { python } from './python/python';

export const languages: readonly Language[] = [csharp, java, javascript, python, go];

export function languageOf(file: string): Language | undefined {
  const kind = sourceKindOf(file);
  return kind && languages.find((language) => language.kinds.includes(kind.id));
}

export function frontEndOf(file: string): FrontEnd | undefined {
  const language = languageOf(file);
  return language?.guest?.kinds.includes(sourceKindOf(file)?.id ?? '') ? language.guest : language;
}
