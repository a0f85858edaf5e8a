import type { EffectTable } from '../kafka/effects/table';
import { sourceKindOf } from '../frontends/catalog';
import { csharpEffects } from './dotnet/effects';
import { goEffects } from './go/effects';
import { javaEffects } from './jvm/effects';
import { kotlinEffects } from './kotlin/effects';
import { javascriptEffects } from './node/effects';
import { pythonEffects } from './python/effects';

/** By the id of a source kind. */
const tables: Readonly<Record<string, EffectTable | undefined>> = {
  csharp: csharpEffects,
  go: goEffects,
  python: pythonEffects,
  typescript: javascriptEffects,
  javascript: javascriptEffects,
  java: javaEffects,
  kotlin: kotlinEffects,
};

export const effectTableOf = (file: string): EffectTable | undefined => tables[sourceKindOf(file)?.id ?? ''];
