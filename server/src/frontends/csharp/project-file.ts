import { posix } from 'node:path';
import { elementsNamed, rootOfXml } from '../../support/xml';

/** What a `.csproj` says. */
export interface ProjectFile {
  /** The folders of the projects that it refers to. */
  readonly references: readonly string[];
  readonly isProgram: boolean;
  readonly isOfTests: boolean;
}

const testRunners = /^(?:Microsoft\.NET\.Test\.Sdk|MSTest(?:\.Sdk.*)?|TUnit|xunit\.v3)$/i;
const testFrameworks = /^(?:xunit|NUnit|TUnit|MSTest)/i;

export function readProject(file: string, text: string): ProjectFile {
  const root = rootOfXml(text);
  const included = (kind: string) => elementsNamed(root, kind).flatMap(({ attributes }) => attributes.Include ?? []);
  const property = (name: string) => elementsNamed(root, name)[0]?.text.trim().toLowerCase();
  const sdk = root?.attributes.Sdk ?? '';
  const packages = [sdk, ...included('PackageReference')];
  const isService = /Sdk\.(?:Web|Worker)/i.test(sdk) || packages.some((name) => name.includes('Sdk.Functions'));
  const isProgram = isService || property('OutputType')?.endsWith('exe') === true;
  // Some programs refer to a test framework or runner too, so there the name has to agree.
  const isTest = /test|spec/i.test(posix.basename(file))
    ? packages.some((name) => testRunners.test(name) || testFrameworks.test(name))
    : !isProgram && packages.some((name) => testRunners.test(name));
  const declared = property('IsTestProject');
  const isOfTests = declared === 'true' || (declared !== 'false' && isTest);
  return {
    references: included('ProjectReference').map((path) =>
      posix.dirname(posix.join(posix.dirname(file), path.replaceAll('\\', '/'))),
    ),
    isProgram: isProgram && !isOfTests,
    isOfTests,
  };
}
