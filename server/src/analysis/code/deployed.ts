import { assuming } from '../../engine/assumptions';
import type { Modules } from '../../engine/dialect';
import type { Verdict } from '../../report/verdict';
import { deploymentsOf, namesProgram, type Deployment } from '../../settings/deployment/deployments';
import { ProcessEnvironment } from '../../engine/process-environment';
import { once } from '../../support/memo';
import type { ApplicationReport, Instance } from './judge-application';
import type { Job } from './job';

/** An application is analysed once for each deployment that gives its code other answers. */

const MAX_DEPLOYMENTS = 8;

const deploymentsFor = ({ application, surroundings }: Job, modules: Modules): Deployment[] => {
  const [first = ''] = application.files;
  // Tests make their own environment. Loose files have no folder of their own.
  const folder = application.folder || first.slice(0, first.lastIndexOf('/'));
  return application.checks ? [] : assuming('environment', deploymentsOf(folder, surroundings, modules));
};

const inEnvironment = (job: Job, environment: ProcessEnvironment): Job => ({
  ...job,
  application: { ...job.application, environment },
});

/** For questions that one deployment answers well enough, such as which topics there are. */
export const asDeployed = (job: Job, modules: Modules): Job =>
  job.application.environment
    ? job
    : inEnvironment(
        job,
        new ProcessEnvironment(
          job.surroundings,
          once(() => deploymentsFor(job, modules)[0]),
        ),
      );

/** The variables whose defaults in the code give a verdict its settings, topics or group. */
function overridableIn({ settings, topics, group }: Verdict, { defaults }: ProcessEnvironment): string[] {
  const names = [...defaults].flatMap(([value, name]) => {
    if (value.kind !== 'literal') return [];
    const isUsed =
      settings.some(({ source }) => source === value.at) || [...topics, group].includes(String(value.value));
    return isUsed ? name : [];
  });
  return [...new Set(names)];
}

export function acrossDeployments(
  job: Job,
  modules: Modules,
  analyse: (job: Job) => ApplicationReport,
): ApplicationReport {
  const deployments = once(() => deploymentsFor(job, modules));
  const run = (index: number) => {
    const environment = new ProcessEnvironment(job.surroundings, () => deployments()[index]);
    return { index, environment, report: analyse(inEnvironment(job, environment)) };
  };
  const first = run(0);
  const runs = [first];
  (first.environment.wasAsked ? deployments() : []).forEach((deployment, index, all) => {
    const isAnswered = runs.some(
      ({ environment, index: own }) =>
        environment.answersOf(deployment) === environment.answersOf(all[own] ?? deployment),
    );
    if (!isAnswered && runs.length < MAX_DEPLOYMENTS) runs.push(run(index));
  });

  // Programs that share modules are one application. A deployment that names one of them says nothing of the others.
  const programs = first.report.instances.flatMap(({ program }) => program ?? []);
  const isRunUnder = (environment: ProcessEnvironment, index: number, program: string | undefined) => {
    const own = deployments().filter(
      (each) =>
        program === undefined || namesProgram(each, program) || !programs.some((other) => namesProgram(each, other)),
    );
    const answers = (each: Deployment | undefined) => each && environment.answersOf(each);
    return (
      own.length === 0 ||
      runs.length === MAX_DEPLOYMENTS ||
      own.some((each) => answers(each) === answers(deployments()[index]))
    );
  };
  const instances = runs.flatMap(({ index, environment, report }) =>
    report.instances
      .filter(({ program }) => runs.length === 1 || isRunUnder(environment, index, program))
      .map(({ verdict, ...rest }): Instance => {
        const instance = runs.length > 1 ? `${verdict.instance} as ${deployments()[index]?.name}` : verdict.instance;
        return { ...rest, verdict: { ...verdict, instance, overridable: overridableIn(verdict, environment) } };
      }),
  );
  const reports = runs.map(({ report }) => report);
  return {
    ...first.report,
    instances,
    findings: reports.flatMap(({ findings }) => findings),
    clientFiles: reports.flatMap(({ clientFiles }) => clientFiles),
    summary: { ...first.report.summary, consumers: reports.flatMap(({ summary }) => summary.consumers) },
  };
}
