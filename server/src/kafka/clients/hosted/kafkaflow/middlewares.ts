import { anyOf } from '../../../../engine/library/table';
import { environmentOf } from '../../../../engine/process-environment';
import { optionsOf, primitiveOf, type Closure } from '../../../../engine/values';
import type { ProgramIndex } from '../../../../index/program-index';
import { typeRef, type TypeRef } from '../../../../ir/ir';
import { folderOf, foldersUpFrom } from '../../../../workspace/paths';
import type { Project, SetupCall, Stage } from '../../../model/hosted/description';
import { handlesAll, typesIn, unseenStage } from '../dotnet';
import { closuresIn, collectionIn } from '../../../../engine/contents';

/** What `AddMiddlewares` puts into a consumer's pipeline. */

const onlyConverts = /(?:eserializer|Serializer|ompressor)(?:ConsumerMiddleware)?$/;
export const startsBatch = anyOf('AddBatching BatchConsume');

/** The first is the outermost. */
export function middlewaresOf({ inner }: SetupCall): SetupCall[] {
  const added = inner.flatMap((each) => (each.name === 'AddMiddlewares' ? each.inner : []));
  const isFirst = ({ name }: SetupCall) => name === 'AddAtBeginning';
  return [...added.filter(isFirst).reverse(), ...added.filter((each) => !isFirst(each))];
}

/** A retry that takes only some failures leaves the others as they were. */
function retryOf(setup: SetupCall): Stage[] {
  const { name, inner, at, isConditional } = setup;
  if (!inner.some((each) => each.name === 'HandleAnyException' || (each.name === 'Handle' && handlesAll(each))))
    return [];
  if (isConditional) return [unseenStage(setup, `whether ${name} is added`)];
  if (name === 'RetryForever') return [{ retries: { at, attempts: Infinity } }];
  const tries = inner.findLast((each) => each.name === 'TryTimes');
  const retries = tries ? primitiveOf(tries.call.args[0]) : 0;
  return retries === 0 ? [] : [{ retries: { at, attempts: typeof retries === 'number' ? retries + 1 : undefined } }];
}

export function stagesOf(project: Project, setup: SetupCall): Stage[] {
  const { name, call, at } = setup;
  if (name === 'RetrySimple' || name === 'RetryForever') return retryOf(setup);
  if (onlyConverts.test(name) || name === 'AddTypedHandlers') return [];
  if (name !== 'Add' && name !== 'AddAtBeginning') return [unseenStage(setup)];
  const [[factory], [type]] = [closuresIn(call.args), typesIn(setup)];
  const made = factory ? project.methodsOf(project.resultOf(factory, at), 'Invoke', at) : [];
  const [middleware] = made.length === 0 && type ? project.methodsOf(type, 'Invoke', at) : made;
  if (middleware) return [{ middleware }];
  return onlyConverts.test(type?.name ?? '')
    ? []
    : [unseenStage(setup, `what ${type?.name ?? name} does with a failure`)];
}

function projectOf({ application }: ProgramIndex, file: string | undefined): string | undefined {
  const { projects } = environmentOf(application).surroundings;
  return file && foldersUpFrom(folderOf(file)).find((folder) => projects.has(folder));
}

/** Where the classes are found at run time, all that may be among them. */
function classesOf({ index }: Project, setup: SetupCall): TypeRef[] {
  const listed = setup.call.args.flatMap((arg) => optionsOf(collectionIn(arg)?.collection.element ?? arg));
  const named = [...setup.call.typeArgs, ...listed.flatMap((each) => (each.kind === 'type' ? each.type : []))];
  const declarations = named.map((type) => index.resolve(type, setup.at.file));
  const isShown = named.length > 0 && !declarations.includes(undefined) && listed.every(({ kind }) => kind === 'type');
  if (setup.name !== 'AddHandlersFromAssemblyOf' && isShown) return named;
  const assemblies = declarations.map((decl) => projectOf(index, decl?.at.file));
  return index
    .subtypes('IMessageHandler', undefined)
    .filter(({ kind, at }) => kind === 'class' && (!isShown || assemblies.includes(projectOf(index, at.file))))
    .map(({ name, namespace }) => ({ ...typeRef(name), qualifier: namespace || undefined }));
}

/** The `Handle` methods that one `AddTypedHandlers` can run, for the one type of message if there is just one. */
export function handlersOf(project: Project, { inner }: SetupCall, only: TypeRef | undefined): Closure[] {
  const all = inner
    .filter(({ name }) => name.startsWith('AddHandler'))
    .flatMap((setup) => classesOf(project, setup).flatMap((type) => project.methodsOf(type, 'Handle', setup.at)))
    .filter(({ fns: [fn] }) => fn?.params[0]?.type?.name === 'IMessageContext');
  const fitting = all.filter(({ fns: [fn] }) => only && fn?.params[1]?.type?.name === only.name);
  return fitting.length > 0 ? fitting : all;
}
