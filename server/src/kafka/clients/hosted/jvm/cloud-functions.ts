import type { Closure } from '../../../../engine/values';
import type { FunctionDecl, TypeDecl, TypeRef } from '../../../../ir/ir';
import { annotationOf } from '../../../../models/jvm/annotations';
import { componentAnnotations } from '../../../../models/jvm/spring/annotations';
import { uncapitalised } from '../../../../support/casing';
import { memoizeWeak } from '../../../../support/memo';
import type { Project } from '../../../model/hosted/description';
import { textsOf } from '../../../model/hosted/layers';
import { Binding, STREAM } from './cloud-stream-bindings';
import { attributesOf, methodsWith } from './declarations';
import { givenAt, textAt } from './settings';

/** The beans that Spring Cloud Function binds to topics, under both Kafka binders. */

/** For each functional interface, its method. */
export const functionalMethods: Readonly<Record<string, string>> = {
  Consumer: 'accept',
  BiConsumer: 'accept',
  Function: 'apply',
  BiFunction: 'apply',
  UnaryOperator: 'apply',
  Supplier: 'get',
};

export interface FunctionBean {
  readonly name: string;
  /** Its factory method, or the method by which its class implements the interface. */
  readonly fn: FunctionDecl;
  readonly type: TypeRef;
  /** That class. */
  readonly decl?: TypeDecl;
}

// Kafka's own `Consumer` has a key and a value.
const isFunctional = ({ name, args }: TypeRef): boolean =>
  Object.hasOwn(functionalMethods, name) && !(name === 'Consumer' && args.length === 2);

/** Kotlin's `(Order) -> Unit` and `() -> Order` are lowered as functions of their parameters and their result. */
function asInJava(type: TypeRef): TypeRef {
  if (type.name !== 'Function') return type;
  if (type.args.length === 1) return { ...type, name: 'Supplier' };
  return /^(?:void|Unit)$/.test(type.args.at(-1)?.name ?? '')
    ? { name: 'Consumer', args: type.args.slice(0, 1) }
    : type;
}

export const functionBeansOf = memoizeWeak((project: Project): readonly FunctionBean[] => {
  const { index } = project;
  const nameIn = (holder: Parameters<typeof annotationOf>[0], ...names: string[]) => {
    const annotation = annotationOf(holder, ...names);
    return annotation && textsOf(attributesOf(project, annotation).get('value', 'name')?.value)[0];
  };
  const factories = [...methodsWith(index, 'Bean'), ...methodsWith(index, 'PollableBean')];
  const made = factories.flatMap((fn) =>
    fn.returns && isFunctional(fn.returns)
      ? { name: nameIn(fn, 'Bean') ?? fn.name, fn, type: asInJava(fn.returns) }
      : [],
  );
  const classes = Object.keys(functionalMethods)
    .flatMap((name) => index.subtypes(name, undefined))
    .filter((decl) => decl.kind === 'class');
  const implemented = [...new Set(classes)].flatMap((decl) => {
    const { type } =
      index.ancestors({ name: decl.name, args: [] }, decl).find((each) => !each.decl && isFunctional(each.type)) ?? {};
    const fn = type && index.methods(decl, functionalMethods[type.name] ?? '').find(({ body }) => body);
    if (!type || !fn) return [];
    const names = annotationOf(decl, ...componentAnnotations)
      ? [nameIn(decl, ...componentAnnotations) ?? uncapitalised(decl.name)]
      : factories.flatMap((factory) =>
          factory.returns?.name === decl.name ? (nameIn(factory, 'Bean') ?? factory.name) : [],
        );
    return names.map((name) => ({ name, fn, type, decl }));
  });
  return [...made, ...implemented];
});

export function bindingOf(project: Project, names: readonly string[], way: 'in' | 'out', position = 0): Binding {
  const name = `${names.join('')}-${way}-${position}`;
  return new Binding(project, textAt(project, `${STREAM}.function.bindings.${name}`) ?? name);
}

/** The bound functions that start with this bean, each as the names that it is composed of. */
export function definitionsOf(project: Project, { name }: FunctionBean): string[][] {
  const keys = ['spring.cloud.function.definition', `${STREAM}.function.definition`];
  const written = textAt(project, ...keys);
  if (written !== undefined)
    return written
      .split(';')
      .map((each) => each.split(/[|,]/).map((part) => part.trim()))
      .filter(([first]) => first === name);
  // The definition may come from outside the workspace.
  const isUnseen = givenAt(project, ...keys) !== undefined || project.under(STREAM).traits.hidden !== undefined;
  const isConfigured = (['in', 'out'] as const).some((way) => bindingOf(project, [name], way).isConfigured);
  const isDetected = functionBeansOf(project).length === 1 && methodsWith(project.index, 'StreamListener').length === 0;
  const isSink = functionBeansOf(project).some((bean) => bean.name === name && bean.type.name === 'Consumer');
  return isConfigured || isDetected || (isUnseen && isSink) ? [[name]] : [];
}

export function functionOf(project: Project, { fn, type, decl }: FunctionBean): Closure | undefined {
  const method = functionalMethods[type.name] ?? '';
  return decl
    ? project.methodsOf({ name: decl.name, args: [] }, method, decl.at)[0]
    : project.functionIn(project.builtBy(fn), method);
}
