import type { Evaluated } from '../../kafka/application';
import type { Consumer } from '../../kafka/consumer/consumer';
import type { Application } from '../../engine/dialect';
import type { Span } from '../../report/span';
import type { ApplicationReport } from './judge-application';

/** Which part of an application's report concerns the files that were asked about. */

export function clientFilesOf({ eventsOf }: Evaluated, consumers: readonly Consumer[]): Set<string>[] {
  return [...eventsOf].map(([client, events]) => {
    const handling = consumers.flatMap((consumer) => (consumer.client === client ? consumer.loop.events : []));
    const callContexts = new Set([...events, ...handling].flatMap((event) => event.callContext.chain));
    const { config, written } = client.settings;
    const values = client.profile.settings.map(({ key }) => client.settings.get(key));
    const settings = [config, ...written.map(({ definition }) => definition), ...values];
    const places = [
      client.origin,
      { at: client.origin.configAt },
      ...settings,
      ...events,
      ...handling,
      ...[...callContexts].map(({ fn }) => fn),
    ];
    return new Set(places.flatMap((place) => place?.at?.file ?? []));
  });
}

/** Leaves out the source files that share no client with a target, but for the libraries of a target's own program. */
export function concerning(
  report: ApplicationReport,
  application: Application,
  targets: ReadonlySet<string>,
): ApplicationReport {
  if (application.settingsFiles.some((file) => targets.has(file))) return report;
  const clientFiles = report.clientFiles.filter((ofClient) => [...ofClient].some((file) => targets.has(file)));
  const hasTarget = application.files.some((file) => targets.has(file) && application.owns(file));
  const isNear = ({ at: { file } }: { readonly at: Span }) =>
    targets.has(file) ||
    application.settingsFiles.includes(file) ||
    (hasTarget && !application.owns(file)) ||
    clientFiles.some((ofClient) => ofClient.has(file));
  return {
    ...report,
    instances: report.instances.filter(
      ({ verdict, findings }) =>
        isNear(verdict) ||
        [...findings.map(({ at }) => at), ...verdict.settings.map(({ source }) => source)].some(
          (at) => typeof at === 'object' && targets.has(at.file),
        ),
    ),
    findings: report.findings.filter((finding) => isNear(finding) || finding.trace.some(isNear)),
  };
}
