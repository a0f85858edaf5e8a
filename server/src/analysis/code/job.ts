import type { Language } from '../../frontends/language';
import type { Application } from '../../engine/dialect';
import type { DeclaredHandler } from '../../report/declared-handler';
import type { Surroundings } from '../../settings/deployment/deployments';
import { applicationId } from '../../topics/summarise';
import type { CodeOptions } from './code-report';

/** The unit of work: one application, or its tests. */
export interface Job {
  readonly language: Language;
  readonly application: Application;
  readonly surroundings: Surroundings;
  /** The files that have so far been read to lay out the language's applications. */
  buildFiles(this: void): readonly string[];
}

export const keyOf = ({ application }: Job): string =>
  `${applicationId(application)} ${application.checks !== undefined}`;

/** An application's handlers are declared in the configuration of its own code. */
export function declaredHandlersOf(
  { application: { files, owns } }: Job,
  options: Pick<CodeOptions, 'declaredHandlers'>,
): readonly DeclaredHandler[] {
  const own = files.find(owns);
  return (own === undefined ? undefined : options.declaredHandlers?.(own)) ?? [];
}

const areSame = (a: readonly string[], b: readonly string[]): boolean =>
  a === b || (a.length === b.length && a.every((file, place) => file === b[place]));

const listsOf = ({
  language,
  application: { files, settingsFiles, checks },
  surroundings,
}: Job): (readonly string[])[] => [
  files,
  settingsFiles,
  surroundings.files,
  surroundings.manifests,
  language.kinds.includes('javascript') ? (surroundings.scripts ?? []) : [],
  checks ? files.filter(checks) : [],
];

/** Whether two jobs with one key read the same files, and ask about the same ones. */
export function haveSameFiles(first: Job, second: Job): boolean {
  const lists = listsOf(second);
  return listsOf(first).every((list, place) => areSame(list, lists[place] ?? []));
}
