import type { Evaluated } from '../../kafka/application';
import type { Consumer } from '../../kafka/consumer/consumer';
import type { Application } from '../../engine/dialect';
import type { FlowEvent } from '../../flow/flow';
import type { Client } from '../../kafka/model/client';
import type { Span } from '../../report/span';
import type { ApplicationReport } from './judge-application';

/** Which part of an application's report concerns the files that were asked about. */

/** The files that configure a client, build it, or lead to one of these events. */
export function filesAround(client: Client, events: readonly FlowEvent[]): Set<string> {
  const callContexts = new Set(
    [...new Set(events.map(({ callContext }) => callContext))].flatMap(({ chain }) => chain),
  );
  const { config, written } = client.settings;
  const values = client.profile.settings.map(({ key }) => client.settings.get(key));
  const settings = [config, ...written.map(({ definition }) => definition), ...values];
  const places = [
    client.origin,
    { at: client.origin.configAt },
    ...settings,
    ...events,
    ...[...callContexts].map(({ fn }) => fn),
  ];
  return new Set(places.flatMap((place) => place?.at?.file ?? []));
}

export const clientFilesOf = ({ eventsOf }: Evaluated, consumers: readonly Consumer[]): Set<string>[] =>
  [...eventsOf].map(([client, events]) => {
    const handling = consumers.flatMap((consumer) => (consumer.client === client ? consumer.loop.events : []));
    return filesAround(client, [...events, ...handling]);
  });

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
