import type { Edit } from '../../report/span';
import { packagesOfTypes } from '../java/print-imports';
import type { Syntax } from '../language';
import { partsOfType } from '../syntax';
import { sourceOf } from './source';

const importable = [
  ...packagesOfTypes.filter(({ from, name }) => from !== 'java.util' || name === 'Collections'),
  ...['runBlocking', 'coroutineScope', 'withContext'].map((name) => ({ from: 'kotlinx.coroutines', name })),
  { from: 'org.springframework.context.annotation', name: 'Configuration' },
];

/** Imports what the edits bring in, each where it sorts. A pasted fragment has no imports to add to. */
export function importsFor(edits: readonly Edit[], { file, text, root, layout }: Syntax): Edit[] {
  const declarations = partsOfType(root, 'import');
  const [first] = declarations;
  if (!first) return [];
  const words = new Set(edits.flatMap((edit) => edit.newText.match(/(?<![\w.])\w+/g) ?? []));
  const { imports } = sourceOf(file, text, root);
  const isImported = ({ from, name }: (typeof importable)[number]) =>
    imports.some(({ local }) => local === name) || declarations.some((node) => node.text.includes(` ${from}.*`));
  // By convention `java`, `javax` and `kotlin` come last.
  const placeOf = (line: string) => line.replace(/^import (?=(?:javax?|kotlin)\.)/, 'import ~');
  return importable
    .filter((each) => words.has(each.name) && !isImported(each))
    .map(({ from, name }) => `import ${from}.${name}`)
    .sort()
    .map((line) => {
      const above = declarations.findLast((node) => placeOf(node.text) < placeOf(line));
      return above
        ? layout.insert(layout.lineEnd(above.endIndex), layout.block([line], ''))
        : layout.insertBefore(first.startIndex, [line]);
    });
}
