import type { Evaluator } from './evaluate/evaluator';
import { literal, Obj, primitiveOf, type Value } from './values';
import type { Span } from '../report/span';
import { once } from '../support/memo';
import type { Deployment, Surroundings } from '../settings/deployment/deployments';
import type { Variable } from '../settings/deployment/workload';

/** Each stack spells a key its own way: `Kafka:GroupId`, `KAFKA__GROUPID`, `kafka.group-id`. This is what they share. */
export const canonical = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

/** What an application finds around it when it runs. It notes what is asked, so that only deployments which differ in that are evaluated. */
export class ProcessEnvironment {
  /** The constants that stand in for variables which nothing sets. */
  readonly defaults = new Map<Value, string>();
  private readonly names = new Set<string>();
  private readonly prefixes = new Set<string>();
  private readonly unset = new Map<string, Obj>();
  private readonly byCanonicalName = once(
    () => new Map([...this.variables()].map(([name, variable]) => [canonical(name), variable])),
  );

  constructor(
    readonly surroundings: Surroundings,
    /** Looked for only once the code asks for a variable. */
    private readonly deployment: () => Deployment | undefined,
  ) {}

  get wasAsked(): boolean {
    return this.names.size + this.prefixes.size > 0;
  }

  /** Equal for deployments that would have given the same answers. */
  answersOf({ variables }: Deployment): string {
    const isAsked = (key: string) => this.names.has(key) || [...this.prefixes].some((prefix) => key.startsWith(prefix));
    const answers = [...variables].filter(([name]) => isAsked(canonical(name)));
    return JSON.stringify(answers.map(([name, { text }]) => [name, text]).sort());
  }

  exactly(name: string): Variable | undefined {
    this.names.add(canonical(name));
    return this.variables().get(name);
  }

  /** In any case, and with any separators. */
  loosely(name: string): Variable | undefined {
    this.names.add(canonical(name));
    return this.byCanonicalName().get(canonical(name));
  }

  /** Those whose names start so, loosely. */
  under(prefix: string): [string, Variable][] {
    const start = canonical(prefix);
    this.prefixes.add(start);
    return [...this.variables()].filter(([name]) => canonical(name).startsWith(start));
  }

  isDefaultAt(at: Span): boolean {
    return [...this.defaults.keys()].some((value) => value.kind === 'literal' && value.at === at);
  }

  noteDefault(name: string, value: Value): Value {
    this.defaults.set(value, name);
    return value;
  }

  /** The variable's text, else `fallback`, else an unseen value that gives way to a default in the code. */
  read(ev: Evaluator, name: string, at: Span, fallback?: Value): Value {
    const variable = this.exactly(name);
    if (variable) return valueOfVariable(name, variable);
    if (fallback && primitiveOf(fallback) !== null && primitiveOf(fallback) !== '')
      return this.noteDefault(name, fallback);
    // `env.X ? env.X : 'x'` reads it twice.
    const earlier = this.unset.get(name);
    const readIn =
      earlier?.at?.file === at.file &&
      earlier.unsetVariable?.readIn.state === 'open' &&
      ev.region.parent === earlier.unsetVariable.readIn
        ? earlier.unsetVariable.readIn
        : ev.region;
    const unsetVariable = { readIn, giveWayTo: (value: Value) => this.noteDefault(name, value) };
    const value = new Obj({ at, unseen: `the environment variable ${name}`, unsetVariable });
    this.unset.set(name, value);
    return value;
  }

  private variables(): Deployment['variables'] {
    return this.deployment()?.variables ?? new Map<string, Variable>();
  }
}

export const valueOfVariable = (name: string, { text, at }: Variable): Value =>
  text === undefined ? new Obj({ at, unseen: `the environment variable ${name}` }) : literal(text, at);

/** An application that is evaluated on its own has no deployment. */
export const environmentOf = ({ environment }: { readonly environment?: ProcessEnvironment }): ProcessEnvironment =>
  environment ?? new ProcessEnvironment({ files: [], manifests: [], projects: new Set() }, () => undefined);

export const readVariable = (ev: Evaluator, name: string, at: Span, fallback?: Value): Value =>
  environmentOf(ev.index.application).read(ev, name, at, fallback);
