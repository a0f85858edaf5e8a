import type { Language } from '../languages/language';
import type { Application } from '../program/dialect';
import { applicationId } from '../topics/summarise';

/** The unit of work: one application, or its tests. */
export interface Job {
  readonly language: Language;
  readonly application: Application;
}

export const keyOf = ({ application }: Job): string =>
  `${applicationId(application)} ${application.checks !== undefined} ${application.focus !== undefined}`;
