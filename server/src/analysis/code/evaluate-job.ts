import { declaredFramework } from '../../kafka/clients/hosted/declared';
import { profileOf } from '../../kafka/clients/hosted/framework-profile';
import { profiles } from '../../kafka/clients/profiles';
import { evaluateApplication, type Evaluated } from '../../kafka/application';
import type { Libraries } from '../../kafka/involvement';
import { applicationId } from '../../topics/summarise';
import { sourceKindOf } from '../../frontends/catalog';
import { declaredCalls } from '../../models/declared-calls';
import type { Language } from '../../frontends/language';
import type { Modules } from '../../engine/dialect';
import { ProgramIndex } from '../../index/program-index';
import type { Span } from '../../report/span';
import { isBuildFile } from '../../workspace/layout';
import { nameOf } from '../../workspace/paths';
import type { CodeOptions } from './code-report';
import { asDeployed } from './deployed';
import { declaredHandlersOf, type Job } from './job';

const profilesOf = ({ kinds }: Language) =>
  profiles.filter((profile) => profile.kinds.some((kind) => kinds.includes(kind)));

const clientNamespacesOf = (language: Language) =>
  new Set(profilesOf(language).flatMap((profile) => profile.namespaces));

export function indexOf({ application, language }: Job, modules: Modules): ProgramIndex {
  return new ProgramIndex(application, modules, clientNamespacesOf(language), language.dialect.modules);
}

export function librariesOf({ application }: Job, { homeOf }: CodeOptions): Libraries {
  const id = applicationId(application);
  return {
    isJudgedElsewhere: (file) => !application.owns(file) && (homeOf?.(file) ?? id) !== id,
    isBuildFile: (file) => isBuildFile(nameOf(file)),
  };
}

/**
 * An application with the clients of its language, and the settings that the user says it is deployed with.
 * Undefined where it has no Kafka code.
 */
export function evaluationOf(job: Job, modules: Modules, options: CodeOptions): Evaluated | undefined {
  const { language } = job;
  const declared = options.declaredCalls ? [declaredCalls(options.declaredCalls, clientNamespacesOf(language))] : [];
  const [known, handlers] = [profilesOf(language), declaredHandlersOf(job, options)];
  const wrappers = known[0] && handlers.length > 0 ? [profileOf(declaredFramework(handlers, known[0]))] : [];
  const evaluated = evaluateApplication(
    indexOf(asDeployed(job, modules), modules),
    language.dialect,
    [...known, ...wrappers],
    {
      extensions: declared,
      libraries: librariesOf(job, options),
    },
  );
  // A default for an environment variable is written in the code, yet a deployment can override it.
  const isConstant = (at: Span) =>
    sourceKindOf(at.file) !== undefined && !evaluated?.index.application.environment?.isDefaultAt(at);
  for (const [client, events] of evaluated?.eventsOf ?? []) {
    for (const file of new Set([client.origin.at.file, ...events.map((event) => event.at.file)]))
      client.settings.assume(options.assumedSettings(file), isConstant);
  }
  return evaluated;
}
