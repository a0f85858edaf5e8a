import { objectsOf, optionsOf, type Closure, type Value } from '../../../../engine/values';
import { typeRef, type TypeRef } from '../../../../ir/ir';
import { lastName } from '../../../../ir/walk';
import type { Span } from '../../../../report/span';
import type { Part, Project, SetupCall, Stage } from '../../../model/hosted/description';
import { headOf } from '../places';
import { closuresIn, collectionIn } from '../../../../engine/contents';

/** Middlewares run inside the acknowledgement, so one that ends a failure makes it a success. */

const onlyObserves = /Telemetry|Prometheus|Sentry|Dishka/;
const message: Part = { object: 'KafkaMessage' };
const remedy = 'raise the failure again, or write a dead letter first';

/** The functions that the result of a call is used to decorate. */
export function decoratedBy(project: Project, setup: SetupCall): Closure[] {
  const rootOf = (each: SetupCall | undefined): SetupCall | undefined =>
    each?.name === '()' ? rootOf(each.on ?? each.parent) : each;
  // In `@subscriber(filter=is_json)`, the keyword's function is no handler.
  return project
    .setupCalls('()')
    .flatMap((each) =>
      rootOf(each) === setup && !each.call.syntax[0]?.name ? closuresIn(each.call.args.slice(0, 1)) : [],
    );
}

export function elementsOf(value: Value | undefined): Value[] {
  const collection = collectionIn(value)?.collection;
  if (collection) return [...collection.added.values()].flatMap(optionsOf);
  // A tuple's parts are its fields.
  const tuple = objectsOf(value).find(({ home, type, native }) => home && !type && !native);
  return tuple ? [...tuple.knownFields].flatMap(([, cell]) => cell.read() ?? []) : value ? [value] : [];
}

function recovery(project: Project, by: Closure, types: readonly TypeRef[], at: Span): Stage {
  return { recovers: { at: headOf(project, by.fns[0]?.at ?? at), types, by, remedy }, args: ['failure'] };
}

/** `ExceptionMiddleware(handlers={…})`, and `@middleware.add_handler(ValueError)`. */
function exceptionHandlersOf(project: Project, setup: SetupCall): Stage[] {
  const inTables = setup.call.args.flatMap((table) => closuresIn([collectionIn(table)?.collection.element ?? table]));
  const added = setup.inner.flatMap((each) => {
    const caught = each.name === 'add_handler' && each.call.syntax[0] ? lastName(each.call.syntax[0].value) : undefined;
    return caught ? decoratedBy(project, each).map((by) => recovery(project, by, [typeRef(caught)], each.at)) : [];
  });
  return [...inTables.map((by) => recovery(project, by, [], setup.at)), ...added];
}

function stagesOf(project: Project, value: Value, at: Span): Stage[] {
  const [origin] = project.callsGiving(value);
  if (origin?.name === 'ExceptionMiddleware') return exceptionHandlersOf(project, origin);
  const fn = value.kind === 'type' ? undefined : project.functionIn(value, '__call__');
  if (fn?.fns[0]?.isAsync) return [{ middleware: fn, args: ['next', message] }];
  // Anything else is called for each record, and gives the object whose hooks run.
  const made = fn ? project.resultOf(fn, at) : value;
  const [[scope], [after]] = ['consume_scope', 'after_processed'].map((name) => project.methodsOf(made, name, at)) as [
    Closure[],
    Closure[],
  ];
  const [object] = objectsOf(made);
  const name = object?.type?.name ?? object?.name ?? project.index.source(at);
  const isOwn = made.kind === 'type' ? made.decl : object?.decl;
  if (!isOwn) return onlyObserves.test(name) ? [] : [{ unseen: { at, what: `what ${name} does with a failure` } }];
  const head = after?.fns[0] && headOf(project, after.fns[0].at);
  return [
    ...(after && head
      ? [
          {
            recovers: { at: head, by: after, passesOn: 'false', remedy },
            args: ['failure', 'failure', 'failure'],
          } as const,
        ]
      : []),
    ...(scope ? [{ middleware: scope, args: ['next', message] } as const] : []),
  ];
}

/** Those of a broker, a router or a subscriber. */
export function middlewaresOf(project: Project, setup: SetupCall): Stage[] {
  const listed = project.argumentsOf(setup.call).get('middlewares');
  const added = setup.inner.filter(({ name }) => name === 'add_middleware' || name === 'insert_middleware');
  return [
    ...elementsOf(listed?.value).flatMap((each) => stagesOf(project, each, listed?.at ?? setup.at)),
    ...added.flatMap(({ call, at }) => call.args.flatMap((each) => stagesOf(project, each, at))),
  ];
}

/** The exceptions by which a handler says what becomes of its record. */
export function signalsOf({ index }: Project, at: Span, rewinds: boolean): Stage[] {
  const used = (...names: string[]) =>
    names.filter((name) => index.filesWith(name).length > 0).map((name) => typeRef(name));
  const [passing, rewinding] = [used('AckMessage', 'RejectMessage', 'SkipMessage'), used('NackMessage')];
  return [
    ...(passing.length > 0 ? [{ recovers: { at, types: passing } }] : []),
    ...(rewinding.length > 0 ? [{ recovers: { at, types: rewinding, redelivers: rewinds } }] : []),
  ];
}
