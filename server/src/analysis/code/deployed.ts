import { assuming } from '../../engine/assumptions';
import type { Modules } from '../../engine/dialect';
import { asUnknown } from '../../kafka/consumer/verdict';
import { spanKey } from '../../report/span';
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

interface Candidate extends Instance {
  /** The deployment that gives it its settings, if that may as well run another program. */
  readonly guessedDeployment?: string;
}

/** Where a program's mode depends on which deployment runs it, and none is seen to, the mode is unknown. */
function withoutGuess({ guessedDeployment, ...instance }: Candidate, all: readonly Candidate[]): Instance {
  if (guessedDeployment === undefined) return instance;
  const { verdict, program, findings } = instance;
  const alike = all.filter((each) => each.program === program && spanKey(each.verdict.at) === spanKey(verdict.at));
  const others = alike.filter((each) => each.guessedDeployment !== guessedDeployment);
  if (others.every((each) => each.verdict.mode === verdict.mode)) return instance;
  return {
    ...instance,
    findings: findings.filter(({ rule }) => others.every((each) => each.findings.some((other) => other.rule === rule))),
    verdict: asUnknown(verdict, `whether ${guessedDeployment} runs this program`),
  };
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
  const hasSeveral = new Set(programs).size > 1;
  const namesNone = (each: Deployment) => !programs.some((other) => namesProgram(each, other));
  /** Undefined where only deployments that name no program give this run's answers. */
  const isRunUnder = (environment: ProcessEnvironment, index: number, program: string | undefined) => {
    const own = deployments().filter((each) => program === undefined || namesProgram(each, program) || namesNone(each));
    if (own.length === 0 || runs.length === MAX_DEPLOYMENTS) return true;
    const answers = (each: Deployment | undefined) => each && environment.answersOf(each);
    const alike = own.filter((each) => answers(each) === answers(deployments()[index]));
    return alike.length > 0 && (hasSeveral && program !== undefined && alike.every(namesNone) ? undefined : true);
  };
  const candidates = runs.flatMap(({ index, environment, report }) =>
    report.instances.flatMap(({ verdict, ...rest }): Candidate[] => {
      const isRun = runs.length === 1 || isRunUnder(environment, index, rest.program);
      if (isRun === false) return [];
      const name = runs.length > 1 ? deployments()[index]?.name : undefined;
      const instance = name === undefined ? verdict.instance : `${verdict.instance} as ${name}`;
      const overridable = overridableIn(verdict, environment);
      return [{ ...rest, verdict: { ...verdict, instance, overridable }, guessedDeployment: isRun ? undefined : name }];
    }),
  );
  const instances = candidates.map((each) => withoutGuess(each, candidates));
  const reports = runs.map(({ report }) => report);
  return {
    ...first.report,
    instances,
    findings: reports.flatMap(({ findings }) => findings),
    clientFiles: reports.flatMap(({ clientFiles }) => clientFiles),
    summary: { ...first.report.summary, consumers: reports.flatMap(({ summary }) => summary.consumers) },
  };
}
