import type { Application } from '../../engine/dialect';
import { memoizeWeak } from '../../support/memo';
import { isTestFile, isTestFolder } from '../../workspace/layout';
import { nameOf } from '../../workspace/paths';

const testsOf = memoizeWeak((application: Application): ReadonlySet<string> => {
  const top = application.folder && `${application.folder}/`;
  const isTest = (file: string) => {
    if (application.isOfTests) return application.owns(file);
    const name = nameOf(file);
    const folders = top && file.startsWith(top) ? file.slice(top.length).split('/').slice(0, -1) : [];
    return (
      isTestFile(name) ||
      /[a-z](?:Tests?|IT)\.\w+$/.test(name) ||
      folders.some((folder, depth) => isTestFolder(folder, folders[depth - 1]))
    );
  };
  return new Set(application.files.filter(isTest));
});

const productOf = memoizeWeak((application: Application): Application => {
  const tests = testsOf(application);
  return { ...application, files: application.files.filter((file) => !tests.has(file)) };
});

/**
 * Tests call the product with mocks and register fakes, which must not decide its verdicts. So the product is analysed
 * without them, and those among `targets` are analysed apart, with the product as their library.
 */
export function apartFromTests(application: Application, targets: ReadonlySet<string>): Application[] {
  const tests = testsOf(application);
  if (tests.size === 0) return [application];
  const asked = { ...application, checks: (file: string) => tests.has(file) && targets.has(file) };
  // What a project of tests refers to is an application of its own.
  return [
    ...(application.isOfTests ? [] : [productOf(application)]),
    ...([...tests].some(asked.checks) ? [asked] : []),
  ];
}
