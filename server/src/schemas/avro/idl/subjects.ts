import { memoizeWeakByKey } from '../../../support/memo';
import { hasError } from '../../source';
import { counterpartOf } from '../evolution/resolution';
import { isIdl, isNamed, type AvroType, type Document, type NamedType } from '../model';

/** An IDL file holds many types. Each event among them is compiled, registered and judged apart from the others. */

const viewOf = memoizeWeakByKey((document: Document, root: AvroType): Document => ({
  ...document,
  root,
  tops: [root],
}));

const isSplit = (document: Document): boolean => isIdl(document.source) && !hasError(document.problems);

export const subjectsOf = (document: Document): Document[] =>
  isSplit(document) ? document.tops.map((root) => viewOf(document, root)) : [document];

export function formerSubject(subject: Document, earlier: Document): Document | undefined {
  if (hasError(earlier.problems) || ![subject, earlier].some(({ source }) => isIdl(source))) return earlier;
  const { root } = subject;
  const candidates = isSplit(earlier) ? earlier.definitions : earlier.tops;
  const former = isNamed(root)
    ? (counterpartOf(root, candidates) ?? renamedTo(root, subject, earlier))
    : earlier.tops[0];
  return former && (isSplit(earlier) ? viewOf(earlier, former) : earlier);
}

/** A type that has gone is this one under another name if it has it as an alias, or most of its members. */
function renamedTo(type: NamedType, now: Document, earlier: Document): NamedType | undefined {
  const memberNames = (it: NamedType) =>
    it.kind === 'record' ? it.fields.map(({ name }) => name) : it.kind === 'enum' ? it.symbols : [];
  const names = new Set(memberNames(type));
  const isAlike = (it: NamedType) =>
    2 * memberNames(it).filter((name) => names.has(name)).length > memberNames(it).length;
  const gone = earlier.tops
    .filter(isNamed)
    .filter((it) => it.kind === type.kind && !now.definitions.some(({ name }) => name === it.name));
  return gone.find((it) => type.aliases.includes(it.fullName)) ?? gone.find(isAlike);
}
