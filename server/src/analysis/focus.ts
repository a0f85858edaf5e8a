import type { Part } from '../delivery/application';
import type { Modules } from '../program/dialect';
import { holdsAnyName } from '../program/text-search';
import { perObject } from '../support/memo';
import type { ApplicationReport } from './application-report';

/** Which clients of a large application an edit is likely to change, so that they can be analysed ahead of the rest. */
export interface Focus extends Part {
  /** The earlier report, in which a report on those files has replaced all that the edit may have changed. */
  completed(this: void, fresh: ApplicationReport): ApplicationReport;
}

/** Below both of these, the whole application takes no longer than a keystroke may. */
const LARGE = { expressions: 5000, functions: 50 };

function collectFiles(data: unknown, files: Set<string>): Set<string> {
  if (typeof data !== 'object' || data === null) return files;
  if ('file' in data && typeof data.file === 'string') files.add(data.file);
  else for (const part of Object.values(data)) collectFiles(part, files);
  return files;
}

/** The file of every span in a part of a report, or the files of a circle. */
const filesIn = perObject((part: object): readonly string[] => [
  ...(part instanceof Set ? (part as Set<string>) : collectFiles(part, new Set())),
]);

const touches = (files: ReadonlySet<string>) => (part: object) => filesIn(part).some((file) => files.has(file));

const partsOf = ({ instances, findings, explanations, summary }: ApplicationReport): object[] =>
  [instances, findings, explanations, summary.consumers, summary.producers, summary.contracts].flat();

function patched(before: ApplicationReport, fresh: ApplicationReport, isChanged: (part: object) => boolean) {
  const patch = <Item extends object>(partsIn: (report: ApplicationReport) => readonly Item[]) => [
    ...partsIn(before).filter((part) => !isChanged(part)),
    ...partsIn(fresh).filter(isChanged),
  ];
  return {
    ...before,
    // A refactoring is worked out from trees that may be gone.
    instances: patch(({ instances }) => instances).map((instance) =>
      before.instances.includes(instance)
        ? { ...instance, verdict: { ...instance.verdict, refactorings: undefined } }
        : instance,
    ),
    findings: patch(({ findings }) => findings),
    explanations: patch(({ explanations }) => explanations),
    circles: patch(({ circles }) => circles),
    summary: {
      ...before.summary,
      consumers: patch(({ summary }) => summary.consumers),
      producers: patch(({ summary }) => summary.producers),
      contracts: patch(({ summary }) => summary.contracts),
    },
  };
}

/** Undefined where it would save little. Nothing that has a place in an edited file is kept, since offsets have moved. */
export function focusOn(edited: readonly string[], before: ApplicationReport, modules: Modules): Focus | undefined {
  const { expressions = 0, functions = 0, starts = [], suppliedTypes = [] } = before.effort ?? {};
  if (expressions < LARGE.expressions && functions < LARGE.functions) return undefined;
  const withCircles = (files: readonly string[]) =>
    new Set([...files, ...before.circles.filter(touches(new Set(files))).flatMap(filesIn)]);
  const near = withCircles(edited);
  const places = [...before.instances.map(({ verdict }) => verdict), ...before.findings].map(({ at }) => at.file);
  const homes = [...edited, ...places.filter((file) => near.has(file))];
  const isChanged = touches(new Set(homes));
  const files = withCircles([...homes, ...partsOf(before).filter(isChanged).flatMap(filesIn)]);
  if (starts.every((file) => files.has(file))) return undefined;
  const namesSupplied = holdsAnyName(suppliedTypes);
  const needsSetup = [...files].some((file) => namesSupplied(modules.text(file)));
  return { files, needsSetup, completed: (fresh) => patched(before, fresh, isChanged) };
}
