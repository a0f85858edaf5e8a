import { getOrInsert } from '../../support/memo';
import { applicationId } from '../../topics/summarise';
import type { Job } from './job';

/**
 * A library's code that no program is seen to run would give the same result under each program that references it. So
 * each of the targets has one home, where that code is evaluated: the application that owns it, or else the smallest
 * one that has it. This gives that application's id.
 */
export function homesAmong(jobs: readonly Job[], targets: ReadonlySet<string>): (file: string) => string | undefined {
  const applications = jobs
    .flatMap(({ application }) => (application.checks ? [] : { ...application, id: applicationId(application) }))
    .sort((a, b) => a.files.length - b.files.length || (a.id < b.id ? -1 : 1));
  const homes = new Map<string, string | undefined>();
  const find = (file: string) =>
    (applications.find(({ owns }) => owns(file)) ?? applications.find(({ files }) => files.includes(file)))?.id;
  return (file) => (targets.has(file) ? getOrInsert(homes, file, find) : undefined);
}
