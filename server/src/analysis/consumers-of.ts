import type { ConfigLookup } from '../config/find-configs';
import type { Evaluated } from '../delivery/application';
import { Consumer } from '../delivery/consumer/consumer';
import { findLoops } from '../delivery/consumer/loops';
import { ParsedFiles } from '../languages/parsed-files';
import type { Sources } from '../workspace/sources';
import { JobFinder } from './job-finder';
import { evaluationOf } from './program';

export interface Found {
  readonly consumer: Consumer;
  readonly application: Evaluated;
}

/** Every consumer of every application that a file belongs to, before any rule runs and before instances are merged. */
export async function consumersOf(
  file: string,
  sources: Sources,
  configOf: ConfigLookup,
  locateWasm: (modulePath: string) => string,
): Promise<Found[]> {
  const parsed = new ParsedFiles(sources, locateWasm);
  const options = { assumedSettings: (each: string) => configOf(each).assumedSettings(each), topics: {} };
  const jobs = await new JobFinder(sources, parsed).jobsFor([file]);
  return jobs.flatMap((job) => {
    const application = evaluationOf(job, parsed, options);
    return application
      ? findLoops(application).map((loop) => ({ consumer: new Consumer(loop, application), application }))
      : [];
  });
}
