import type { ProgramIndex } from '../../../index/program-index';
import { typeRef } from '../../../ir/ir';
import { qualifiedNameOf, shortNameOf, type DeclaredHandler } from '../../../report/declared-handler';
import type { Framework, Reading, Site } from '../../model/hosted/description';
import { Layer, textsOf } from '../../model/hosted/layers';
import type { ClientProfile } from '../profile';
import { headOf } from './places';

/** A company's own wrapper, as `handlers` in `.oncewise.json` describes it. */

const policies = { 'dead-letter': 'deadLetter', skip: 'skip', retry: 'retry', stop: 'stop' } as const;

/** The namespace or module of the name that marks a handler, if the code shows it. Undefined where the entry's does not. */
function markOf(
  index: ProgramIndex,
  entry: DeclaredHandler,
  { handler, annotation, at }: Site,
): { from?: string } | undefined {
  const name = shortNameOf(entry);
  if (entry.annotation) return annotation?.name === name ? index.imported(typeRef(name), at.file) : undefined;
  if (annotation || !handler?.owner || handler.name !== entry.method) return undefined;
  const ancestors = index.ancestors(typeRef(handler.owner.name), index.whole(handler.owner));
  const base = ancestors.find(({ type }) => type.name === name);
  return base && { from: base.decl ? base.decl.namespace || undefined : base.type.from };
}

function fits(entry: DeclaredHandler, site: Site): boolean {
  const mark = markOf(site.project.index, entry, site);
  const stated = qualifiedNameOf(entry).replace(/[./]?[^./]*$/, '');
  // A package may pass a name on from a module below it, and a relative import says nothing of its package.
  const from = mark?.from?.startsWith('.') ? '' : (mark?.from ?? '');
  return mark !== undefined && (from.startsWith(stated) || stated.startsWith(from) || from.endsWith(stated));
}

function read(entries: readonly DeclaredHandler[], site: Site): Reading[] {
  const { project, handler, annotation, at } = site;
  const entry = entries.findLast((each) => fits(each, site));
  if (!entry || !handler) return [];
  const { commits, onFailure = 'stop' } = entry;
  const missing = (['commits', 'onFailure'] as const).filter((key) => entry[key] === undefined);
  const name = shortNameOf(entry);
  const stated = `As .oncewise.json says of ${name}, the wrapper`;
  return [
    {
      at: headOf(project, at),
      topics: annotation
        ? textsOf(project.attributesOf(annotation, handler).get('topic', 'topics', 'Topic', 'value')?.value)
        : [],
      layers: [new Layer(undefined, { hidden: 'the wrapper' })],
      behaviour: () => ({
        delivers: 'record',
        acknowledges: commits === 'before-handler' ? 'before' : 'after',
        onFailure: { does: policies[onFailure] },
        notCovered:
          missing.length > 0 ? `${missing.join(' and ')} in the entry for ${name} in .oncewise.json` : undefined,
        advice: {
          'commit-before-handler': {
            message: `${stated} commits before ${handler.name} runs, so a crash loses the record; change the wrapper, or declare this at-most-once.`,
          },
          'failure-skips-record': {
            message: `${stated} passes a record when ${handler.name} fails, so it is lost; retry in the handler, and then write a dead letter.`,
          },
        },
      }),
    },
  ];
}

/** `client` is any of the language's, and only lends its shape of a record. */
export const declaredFramework = (entries: readonly DeclaredHandler[], client: ClientProfile): Framework => ({
  id: 'declared',
  name: 'the wrapper',
  client,
  namespaces: entries.map(shortNameOf),
  profile: {
    deciding: [],
    mechanics: () => ({ autoCommit: 'off', storesOnHandOver: false, storeThrows: false }),
    onRethrow: 'leaves the failure to the wrapper',
  },
  handlers: entries.map((entry) =>
    entry.annotation
      ? { annotation: shortNameOf(entry) }
      : { implements: shortNameOf(entry), method: entry.method ?? '' },
  ),
  read: (site) => read(entries, site),
  parameters: [{ type: /^(?:CancellationToken|AbortSignal|I?Logger)$/, gives: 'service' }],
});
