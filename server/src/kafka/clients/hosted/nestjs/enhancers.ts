import { anyOf } from '../../../../engine/library/table';
import { objectsOf, type Value } from '../../../../engine/values';
import { typeRef, type Annotation, type FunctionDecl, type Parameter, type TypeDecl } from '../../../../ir/ir';
import { lastName, nodesIn } from '../../../../ir/walk';
import type { Span } from '../../../../report/span';
import type { Part, Project, Stage } from '../../../model/hosted/description';
import { headOf } from '../places';
import { microservicesOf, type Microservice } from './microservices';
import { closuresIn } from '../../../../engine/contents';

/** What Nest puts around a handler: exception filters, interceptors, and the decorators of its parameters. */

const kinds = {
  filter: { decorator: 'UseFilters', call: 'useGlobalFilters', token: 'APP_FILTER' },
  interceptor: { decorator: 'UseInterceptors', call: 'useGlobalInterceptors', token: 'APP_INTERCEPTOR' },
} as const;

/** Classes of common packages that let a failure through. */
const transparent = anyOf(
  'Base(Rpc)?ExceptionFilter Sentry\\w+ (ClassSerializer|ZodSerializer|LoggerError|Cache|Cls)Interceptor',
);

const host: Part = { object: 'ArgumentsHost', isAbout: true };

/** A class or an object, and where it is named. */
interface Enhancer {
  readonly value: Value;
  readonly at: Span;
}

/** `providers: [{ provide: APP_FILTER, useClass: ErrorFilter }]` */
function provided(project: Project, token: string): Enhancer[] {
  const { index } = project;
  const types = index.filesWith(token).flatMap((file) => index.modules.module(file)?.types ?? []);
  const written = types.flatMap(({ annotations = [], methods }) => [
    ...annotations.flatMap(({ args }) => args.map(({ value }) => value)),
    ...methods.map((fn) => fn.body?.()),
  ]);
  return written.flatMap(nodesIn).flatMap((node) => {
    const entry = (pattern: RegExp) =>
      node.kind === 'record'
        ? node.entries.find(({ key }) => key?.kind === 'literal' && pattern.test(String(key.value)))?.value
        : undefined;
    const [provide, use] = [entry(/^provide$/), entry(/^use[A-Z]/)];
    if (!provide || !use || lastName(provide) !== token) return [];
    const value = project.valueOf(use);
    const [factory] = closuresIn([value]);
    return { value: factory ? project.resultOf(factory, use.at) : value, at: use.at };
  });
}

/** The global ones, then the controller's, then the method's. */
function enhancersOf(project: Project, kind: keyof typeof kinds, fn: FunctionDecl, service?: Microservice): Enhancer[] {
  const { decorator, call, token } = kinds[kind];
  const isOfService = ({ at }: Enhancer) =>
    microservicesOf(project, at.file).some(({ setup }) => setup === service?.setup);
  const byCalls = project
    .setupCalls(call)
    // Those on a hybrid application itself reach its microservices only if these inherit them.
    .filter(({ parent }) => (parent ? parent === service?.setup : service?.hasGlobals))
    .flatMap(({ call: { args, syntax, at } }) =>
      args.map((value, place) => ({ value, at: syntax[place]?.value.at ?? at })),
    );
  const declared = [...(fn.owner?.annotations ?? []), ...(fn.annotations ?? [])]
    .flatMap(({ name, args }) => (name === decorator ? args : []))
    .map(({ value }) => ({ value: project.valueOf(value, fn.owner), at: value.at }));
  return [...[...(service?.hasGlobals ? provided(project, token) : []), ...byCalls].filter(isOfService), ...declared];
}

const classOf = (value: Value): TypeDecl | undefined =>
  value.kind === 'type' ? value.decl : objectsOf(value)[0]?.decl;

/** For a class whose method is outside the workspace. */
function unseenStage({ index }: Project, { value, at }: Enhancer): Stage[] {
  const [decl, [object]] = [classOf(value), objectsOf(value)];
  const names = decl
    ? index.ancestors(typeRef(decl.name), decl).map(({ type }) => type.name)
    : [object?.type?.name ?? object?.name ?? index.source(at)];
  return names.some((name) => transparent.test(name))
    ? []
    : [{ unseen: { at, what: `what ${names[0]} does with a failure` } }];
}

export function filtersOf(project: Project, fn: FunctionDecl, service: Microservice | undefined): Stage[] {
  const filters = enhancersOf(project, 'filter', fn, service).map((filter) => {
    const caught = classOf(filter.value)?.annotations?.find(({ name }) => name === 'Catch')?.args ?? [];
    const names = caught.flatMap(({ value }) => lastName(value) ?? []);
    return { ...filter, types: names.includes('Error') ? [] : names.map((name) => typeRef(name)) };
  });
  // Only the last filter that matches is run.
  const first = Math.max(
    0,
    filters.findLastIndex(({ types }) => types.length === 0),
  );
  return filters.slice(first).flatMap(({ value, at, types }): Stage[] => {
    const [by] = project.methodsOf(value, 'catch', at);
    if (!by) return unseenStage(project, { value, at });
    const remedy = 'end the filter with `return throwError(() => error)`, so that the record is delivered again';
    const head = headOf(project, by.fns[0]?.at ?? at);
    return [{ recovers: { at: head, types, by, passesOn: 'nothingAtOnce', remedy }, args: ['failure', host] }];
  });
}

export const interceptorsOf = (project: Project, fn: FunctionDecl, service: Microservice | undefined): Stage[] =>
  enhancersOf(project, 'interceptor', fn, service).flatMap((interceptor): Stage[] => {
    const [middleware] = project.methodsOf(interceptor.value, 'intercept', interceptor.at);
    return middleware ? [{ middleware, args: [host, 'nextAsStream'] }] : unseenStage(project, interceptor);
  });

/** `const Offset = createParamDecorator((_, context) => …)` */
function computedBy(project: Project, { expression }: Annotation): Part {
  const written = expression?.();
  const [made] = written?.kind === 'call' ? objectsOf(project.valueOf(written.callee)) : [];
  const [factory] = closuresIn(made?.name === 'createParamDecorator' ? (made.inputs ?? []) : []);
  return factory ? { computedBy: factory, from: ['service', host] } : 'part';
}

/** With no decorator at all, a handler is given the payload and the context. */
export function argumentsOf(project: Project, params: readonly Parameter[], payload: Part): Part[] {
  const context: Part = { object: 'KafkaContext' };
  if (!params.some(({ annotations }) => annotations?.length)) return [payload, context];
  return params.map(({ annotations: [decorator] = [] }) => {
    if (!decorator) return { constant: null };
    if (decorator.name === 'Payload') return decorator.args[0]?.value.kind === 'literal' ? 'payload' : payload;
    return decorator.name === 'Ctx' ? context : computedBy(project, decorator);
  });
}
