// Bundled into dist/ and run there by esbuild.mjs.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { toJSONSchema } from 'zod/mini';
import { configSchema } from '../server/src/config/schema';
import { sourceKinds } from '../server/src/frontends/catalog';
import { editionOf, isLessonLanguage, lessonLanguages } from '../server/src/lesson/editions';
import { editionFolder, lessonFolder, locateWasm } from '../server/src/workspace/installation';

const modules = createRequire(__filename);
const wasmModules = new Set(['web-tree-sitter/web-tree-sitter.wasm', ...sourceKinds.map((kind) => kind.grammar)]);
export const wasmFiles = [...wasmModules].map((wasm) => modules.resolve(wasm));
for (const file of wasmFiles) copyFileSync(file, locateWasm(file));

const jsonSchema = { ...toJSONSchema(configSchema, { target: 'draft-7' }), allowTrailingCommas: true };
writeFileSync(path.join(__dirname, 'oncewise.schema.json'), JSON.stringify(jsonSchema, null, 2));

for (const language of Object.keys(lessonLanguages).filter(isLessonLanguage)) {
  mkdirSync(editionFolder(language), { recursive: true });
  for (const page of readdirSync(lessonFolder)) {
    const text = readFileSync(path.join(lessonFolder, page), 'utf8');
    writeFileSync(path.join(editionFolder(language), page), editionOf(text, language));
  }
}
