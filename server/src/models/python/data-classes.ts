import { allocate, namedArguments } from '../../engine/evaluate/construction';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { derived } from '../../engine/evaluate/operators';
import type { Call } from '../../engine/extension';
import type { FieldDecl } from '../../ir/ir';
import { anyOf } from '../../engine/library/table';
import { derivedTaint, hasContent, taintOf } from '../../engine/taint';
import { objectsIn, type Obj, type Value } from '../../engine/values';
import { callSpecial } from './builtins';
import { asDict } from './dicts';
import { DATA_CLASS } from '../../frontends/python/lower-classes';
import { settingOfField } from './settings';

/** Classes whose constructor an outside base or a decorator writes. */

const positional = anyOf(`${DATA_CLASS} NamedTuple Struct`);
const validating = anyOf('BaseModel SQLModel');
const fromEnvironment = anyOf('BaseSettings');

function isBlank({ initial }: FieldDecl): boolean {
  const value = initial?.();
  return value?.kind === 'literal' && (value.value === null || value.value === '');
}

/** Gives an object of the workspace the arguments that reach its outside base, which `call` names. */
export function fillFields(ev: Evaluator, object: Obj, call: Call): void {
  const { at, name: base } = call;
  const lineage = object.decl ? ev.index.lineage(object.decl).toReversed() : [];
  const fields = lineage.flatMap((type) => type.fields).filter((field) => !field.getter);
  const named = namedArguments(ev, call);
  const spreads = call.args.filter((_, place) => call.syntax[place]?.isNamedSpread);
  const isOpen = objectsIn(spreads).some((spread) => !spread.home || spread.unseen);
  const taint = derivedTaint(call.args);
  if (validating.test(base) && hasContent(taint)) ev.emitEvent('parse', at, { call, taint });

  ev.copyFields(Object.assign(named, { unseen: undefined }), object);
  const isModel = [positional, validating, fromEnvironment].some((kind) => kind.test(base));
  fields.forEach((field, place) => {
    if (named.fields.has(field.name)) return;
    const written = positional.test(base) ? call.syntax[place] : undefined;
    const given = written && written.name === undefined && !written.isNamedSpread ? call.args[place] : undefined;
    const isHidden =
      isOpen || (isModel && !field.initial && field.type) || (fromEnvironment.test(base) && isBlank(field));
    const hidden = () =>
      Object.assign(derived(spreads, at), { name: field.name, unseen: `${object.type?.name}.${field.name}` });
    const deployed =
      fromEnvironment.test(base) && field.type ? settingOfField(ev, lineage.toReversed(), field) : undefined;
    const value = given ?? deployed ?? (isHidden ? hidden() : undefined);
    if (value) ev.writeMember(object, field.name, value, { site: field, at, valueAt: given && written?.value.at });
  });
  callSpecial(ev, call, object, '__post_init__');
}

/** `Consumer(**settings.model_dump())` gives every field of a model, under its own name. */
export function dumpFields(ev: Evaluator, { name, receiver, syntax, at }: Call): Value | undefined {
  const picksFields = syntax.some((arg) => arg.name !== 'exclude_none');
  if ((name !== 'model_dump' && name !== 'dict') || picksFields || receiver?.kind !== 'object') return undefined;
  if (!receiver.decl || !receiver.home || receiver.unseen || taintOf(receiver)) return undefined;
  const dump = allocate(ev, undefined, undefined, at);
  for (const field of ev.index.lineage(receiver.decl).flatMap(({ fields }) => fields))
    if (field.type && !field.getter)
      ev.writeMember(dump, field.name, ev.readMember(receiver, field.name, at), { site: field, at: field.at });
  return asDict(ev, dump, at);
}
