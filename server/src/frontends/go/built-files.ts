import { posix } from 'node:path';

/** Which Go files are part of the program that ships. */

/** Generated models, mocks and clients are large, and say no more than their names do. Other generated code may be a handler. */
const modelGenerators =
  /protoc|mock|counterfeiter|moq|deepcopy|(?:controller|client|informer|lister|conversion)-gen|stringer|easyjson|msgp|swag|openapi|oapi|smithy|thrift|avro|\bent\b|gqlgen|bindata|cgo|goyacc/i;
const MAX_GENERATED_LENGTH = 50_000;

const otherPlatforms =
  'windows darwin ios android freebsd netbsd openbsd dragonfly solaris illumos aix plan9 js wasip1 wasm zos 386 arm'.split(
    ' ',
  );
const neverShipped =
  /^(?:ignore|tools|generate|wireinject|race|debug|dev|local|mocks?|e2e|integration|unit|\w*test\w*)$/;
const alwaysSet = /^(?:linux|unix|amd64|gc|go1\.\d+)$/;

/** A release for Linux. Undefined for a tag that only the build command decides. */
function isSet(tag: string): boolean | undefined {
  if (otherPlatforms.includes(tag) || neverShipped.test(tag)) return false;
  return alwaysSet.test(tag) || undefined;
}

/** Whether `//go:build a && !b || c` is surely false. One with brackets is taken to be able to hold. */
function isRuledOut(constraint: string): boolean {
  const fails = (term: string) => isSet(term.trim().replace(/^!/, '')) === term.trim().startsWith('!');
  return !constraint.includes('(') && constraint.split('||').every((terms) => terms.split('&&').some(fails));
}

export const constraintOf = (text: string): string | undefined => /^\/\/go:build (.*)/m.exec(text.slice(0, 2000))?.[1];

/** A file that is left out of the build may stand in for one that is not, so it must not answer for it. */
export function isLeftOut(file: string, text: string): boolean {
  const constraint = constraintOf(text);
  const platform = /_([a-z\d]+)\.go$/.exec(posix.basename(file))?.[1] ?? '';
  return otherPlatforms.includes(platform) || (constraint !== undefined && isRuledOut(constraint));
}

export const isGenerated = (text: string): boolean => /^\/\/ Code generated .*DO NOT EDIT/m.test(text.slice(0, 2000));

export function isGeneratedModel(text: string): boolean {
  const [header] = /^\/\/ Code generated (?!by (?:Wire|sqlc)).*DO NOT EDIT/m.exec(text.slice(0, 2000)) ?? [];
  return header !== undefined && (modelGenerators.test(header) || text.length > MAX_GENERATED_LENGTH);
}
