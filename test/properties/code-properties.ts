import fc from 'fast-check';
import { deepStrictEqual, ok } from 'node:assert/strict';
import { CodeAnalyser } from '../../server/src/analysis/code/code-analyser';
import type { CodeOptions, CodeReport } from '../../server/src/analysis/code/code-report';
import { profiles } from '../../server/src/kafka/clients/profiles';
import { isProjectFile, sourceKindOf } from '../../server/src/frontends/catalog';
import { memoizeWeak } from '../../server/src/support/memo';
import { analyse, locateWasm, nameOf, noOptions, sourcesOf, type Files } from '../support/analyse';
import type { Case } from '../support/cases';
import { cut, edited, textEdit, type TextEdit } from './edits';
import { parse } from './grammars';
import { extractHelper, reformat, rename, type Rewrite } from './rewrites';

type Property = (cases: readonly Case[]) => fc.IRawProperty<unknown>;

const options: CodeOptions = { ...noOptions, walksThrough: () => true, isForEditor: true };

const namesOf = ({ files }: Case, accepts: (path: string) => unknown) =>
  Object.keys(files).filter((name) => accepts(`/${name}`));

/** A counterexample shows the case's name, not its files. */
const caseAmong = (cases: readonly Case[]) =>
  fc.noBias(fc.constantFrom(...cases.map((each) => ({ ...each, [fc.toStringMethod]: () => each.name }))));

const changesOf = (edit: fc.Arbitrary<TextEdit>, maxLength: number) =>
  fc.array(fc.record({ file: fc.nat(99), edit }), { minLength: 1, maxLength });

function changed(given: Case, files: Files, { file, edit }: { file: number; edit: TextEdit }): Files {
  const names = namesOf(given, isProjectFile);
  const name = names[file % names.length] ?? '';
  return { ...files, [name]: edited(files[name] ?? '', edit) };
}

function assertSound({ failures, findings, verdicts }: CodeReport, files: Files): void {
  deepStrictEqual(failures, []);
  const spans = [
    ...verdicts.map(({ at }) => at),
    ...findings.flatMap(({ at, trace, fixes }) => [
      at,
      ...trace.map((step) => step.at),
      ...fixes.flatMap((fix) => fix.edits),
    ]),
  ];
  for (const { file, start, end } of spans)
    ok(0 <= start && start <= end && end <= (files[nameOf(file)]?.length ?? -1), `${start}-${end} is outside ${file}`);
}

const survives =
  (edit: fc.Arbitrary<TextEdit>, most: number): Property =>
  (cases) =>
    fc.asyncProperty(caseAmong(cases), changesOf(edit, most), async (given, changes) => {
      const files = changes.reduce((all, change) => changed(given, all, change), given.files);
      assertSound(await analyse(files, options), files);
    });

const verdictsOf = memoizeWeak(async (files: Files) =>
  (await analyse(files)).verdicts.map(({ mode, canLose, canRepeat }) => `${mode} ${canLose} ${canRepeat}`).sort(),
);

const namespaces = profiles.flatMap((profile) => profile.namespaces);

/** It imports no client, so only spellings such as `consumer.commit` show what it is. */
const isFragment = ({ files }: Case) =>
  !Object.values(files).some((text) => namespaces.some((namespace) => text.includes(namespace)));

const keepsVerdicts =
  (rewrite: Rewrite): Property =>
  (cases) =>
    fc.asyncProperty(
      caseAmong(cases),
      fc.nat(99),
      fc.array(fc.noBias(fc.nat(999)), { minLength: 1 }),
      async (given, file, choices) => {
        const names = namesOf(given, sourceKindOf);
        const name = names[file % names.length] ?? '';
        const source = isFragment(given) ? undefined : await parse(name, given.files[name] ?? '');
        const text = source && rewrite(source, choices);
        if (text === undefined || text === source?.text || !(await parse(name, text))) return;
        const [before, after] = [await verdictsOf(given.files), await verdictsOf({ ...given.files, [name]: text })];
        deepStrictEqual(after, before, `${before.join()} became ${after.join()} in:\n${text}`);
      },
    );

/** The versions that a case's files go through. The last undoes every edit at once. */
async function assertAgreesWithFreshRun(first: Files, later: readonly Files[]): Promise<void> {
  let files = first;
  const paths = sourcesOf(files).files();
  const kept = new CodeAnalyser({ files: () => paths, read: (path) => files[nameOf(path)] }, locateWasm);
  const reportBy = async (analyser: CodeAnalyser): Promise<unknown> =>
    JSON.parse(JSON.stringify(await analyser.analyse(paths, options)));
  const firstReport = await reportBy(kept);
  for (files of later)
    deepStrictEqual(await reportBy(kept), await reportBy(new CodeAnalyser(sourcesOf(files), locateWasm)));
  files = first;
  deepStrictEqual(await reportBy(kept), firstReport);
}

const agreesAfterEdits: Property = (cases) =>
  fc.asyncProperty(caseAmong(cases), changesOf(textEdit, 3), async (given, changes) => {
    const versions: Files[] = [];
    for (const change of changes) versions.push(changed(given, versions.at(-1) ?? given.files, change));
    await assertAgreesWithFreshRun(given.files, versions);
  });

/** Few random edits leave the code as it was, and only those have an answer moved and not computed again. */
const agreesAfterTyping: Property = (cases) =>
  fc.asyncProperty(
    caseAmong(cases),
    fc.noBias(fc.nat(99)),
    fc.noBias(fc.nat(999)),
    fc.array(fc.constantFrom(' ', 'x', '\n', 'commit', 'Kafka', 'oncewise: best-effort'), { maxLength: 2 }),
    async (given, file, line, typed) => {
      const names = namesOf(given, sourceKindOf);
      const name = names[file % names.length] ?? '';
      const lines = (given.files[name] ?? '').split('\n');
      const keys = [`  ${sourceKindOf(name)?.lineComment} `, ...typed];
      const versions = keys.map((_, count) => ({
        ...given.files,
        [name]: lines
          .with(line % lines.length, lines[line % lines.length] + keys.slice(0, count + 1).join(''))
          .join('\n'),
      }));
      await assertAgreesWithFreshRun(given.files, versions);
    },
  );

export const codeProperties: Record<string, Property> = {
  'any prefix of a file is analysed': survives(cut, 1),
  'any edit of a file is analysed': survives(textEdit, 6),
  'renaming variables changes no verdict': keepsVerdicts(rename),
  'reformatting changes no verdict': keepsVerdicts(reformat),
  'moving a call into a helper changes no verdict': keepsVerdicts(extractHelper),
  'after edits, the kept analyser agrees with a fresh one': agreesAfterEdits,
  'after a comment is typed, the kept analyser agrees with a fresh one': agreesAfterTyping,
};
