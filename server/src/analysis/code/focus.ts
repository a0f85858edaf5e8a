import type { Part } from '../../kafka/application';
import type { Modules } from '../../engine/dialect';
import { holdsAnyName } from '../../index/text-search';
import { filesIn, spanKey, type Span } from '../../report/span';
import type { ApplicationReport } from './judge-application';

/** Which clients of a large application an edit is likely to change, so that they can be analysed ahead of the rest. */
export interface Focus extends Part {
  /** The earlier report, in which a report on those files has replaced all that the edit may have changed. */
  completed(this: void, fresh: ApplicationReport): ApplicationReport;
}

/** Below both of these, the whole application takes no longer than a keystroke may. */
const LARGE = { expressions: 5000, functions: 50 };

const share = (some: Iterable<string>, files: ReadonlySet<string>): boolean =>
  [...some].some((file) => files.has(file));

const partsOf = ({ instances, findings, explanations, summary }: ApplicationReport): object[] =>
  [instances, findings, explanations, summary.consumers, summary.producers, summary.contracts].flat();

const placeOf = ({ at }: { readonly at: Span }): string => spanKey(at);

/** A part is replaced if its old or its new version points into one of `homes`. */
function patched(before: ApplicationReport, fresh: ApplicationReport, homes: ReadonlySet<string>): ApplicationReport {
  function patch<Item extends object>(
    itemsOf: (report: ApplicationReport) => readonly Item[],
    keyOf: (item: Item) => string,
  ) {
    const [older, newer] = [itemsOf(before), itemsOf(fresh)];
    const changed = new Set([...older, ...newer].filter((item) => share(filesIn(item), homes)).map(keyOf));
    return [...older.filter((item) => !changed.has(keyOf(item))), ...newer.filter((item) => changed.has(keyOf(item)))];
  }
  const instances = patch(
    (report) => report.instances,
    ({ verdict }) => placeOf(verdict),
  );
  return {
    ...before,
    // A refactoring is worked out from trees that may be gone.
    instances: instances.map((instance) =>
      before.instances.includes(instance)
        ? { ...instance, verdict: { ...instance.verdict, refactorings: undefined } }
        : instance,
    ),
    findings: patch(
      ({ findings }) => findings,
      (finding) => `${finding.rule} ${placeOf(finding)}`,
    ),
    explanations: patch(({ explanations }) => explanations, placeOf),
    clientFiles: [...before.clientFiles, ...fresh.clientFiles],
    summary: {
      ...before.summary,
      consumers: patch(({ summary }) => summary.consumers, placeOf),
      producers: patch(({ summary }) => summary.producers, placeOf),
      contracts: patch(({ summary }) => summary.contracts, placeOf),
    },
  };
}

/** Undefined where it would save little. Nothing that has a place in an edited file is kept, since offsets have moved. */
export function focusOn(edited: readonly string[], before: ApplicationReport, modules: Modules): Focus | undefined {
  const { expressions = 0, functions = 0, starts = [], suppliedTypes = [] } = before.effort ?? {};
  if (expressions < LARGE.expressions && functions < LARGE.functions) return undefined;
  const withClientFiles = (some: readonly string[]) => {
    const touched = before.clientFiles.filter((ofClient) => some.some((file) => ofClient.has(file)));
    return new Set([...some, ...touched.flatMap((ofClient) => [...ofClient])]);
  };
  // The edited files, and those that hold the verdicts and findings of their clients.
  const ofEditedClients = withClientFiles(edited);
  const judged = [...before.instances.map(({ verdict }) => verdict), ...before.findings].map(({ at }) => at.file);
  const homes = new Set([...edited, ...judged.filter((file) => ofEditedClients.has(file))]);
  // What is replaced may be about other clients too, and each of those is needed whole.
  const replaced = partsOf(before).filter((part) => share(filesIn(part), homes));
  const files = withClientFiles([...new Set([...homes, ...replaced.flatMap(filesIn)])]);
  if (starts.every((file) => files.has(file))) return undefined;
  const namesSupplied = holdsAnyName(suppliedTypes);
  const needsSetup = [...files].some((file) => namesSupplied(modules.text(file)));
  return { files, needsSetup, completed: (fresh) => patched(before, fresh, homes) };
}
