import type { Application } from '../program/dialect';
import { perObject } from '../support/memo';
import { isTestFile, isTestFolder } from '../workspace/layout';

const testsOf = perObject((application: Application): ReadonlySet<string> => {
  const isTest = (file: string) => {
    if (application.isOfTests) return application.owns(file);
    const folders =
      file.startsWith(`${application.folder}/`) && application.folder
        ? file.slice(application.folder.length + 1).split('/')
        : file.split('/').slice(-1);
    const name = folders.pop() ?? '';
    return isTestFile(name) || /[a-z](?:Tests?|IT)\.\w+$/.test(name) || folders.some(isTestFolder);
  };
  return new Set(application.files.filter(isTest));
});

const productOf = perObject((application: Application): Application => {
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
