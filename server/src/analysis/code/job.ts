import type { Language } from '../../frontends/language';
import type { Application } from '../../engine/dialect';
import type { Surroundings } from '../../settings/deployment/deployments';
import { applicationId } from '../../topics/summarise';
import type { Focus } from './focus';

/** The unit of work: one application, or its tests. */
export interface Job {
  readonly language: Language;
  readonly application: Application;
  readonly surroundings: Surroundings;
  /** For a first answer after an edit. */
  readonly focus?: Focus;
}

export const keyOf = ({ application, focus }: Job): string =>
  `${applicationId(application)} ${application.checks !== undefined} ${focus !== undefined}`;

const areSame = (a: readonly string[], b: readonly string[]): boolean =>
  a === b || (a.length === b.length && a.every((file, place) => file === b[place]));

const listsOf = ({
  application: { files, settingsFiles, checks },
  surroundings,
  focus,
}: Job): (readonly string[])[] => [
  files,
  settingsFiles,
  surroundings.files,
  surroundings.manifests,
  checks ? files.filter(checks) : [],
  [...(focus?.files ?? [])],
];

/** Whether two jobs with one key read the same files, and ask about the same ones. */
export function haveSameFiles(first: Job, second: Job): boolean {
  const lists = listsOf(second);
  return (
    first.focus?.needsSetup === second.focus?.needsSetup &&
    listsOf(first).every((list, place) => areSame(list, lists[place] ?? []))
  );
}
