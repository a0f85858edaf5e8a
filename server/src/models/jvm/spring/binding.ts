import { allocate } from '../../../engine/evaluate/construction';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { recognise } from '../../../engine/evaluate/typing';
import type { Annotation, Expr, TypeRef } from '../../../ir/ir';
import { writeElement } from '../../../engine/library/collections';
import { roleOfType } from '../../../engine/library/table';
import { literal, Obj, objectsOf, optionsOf, textOf, type Value } from '../../../engine/values';
import { capitalised } from '../../../support/casing';
import { attributeOf, elementsOf } from '../annotations';
import type { Property } from '../../../frontends/java/settings-files';
import type { Environment } from './environment';
import { mapChoice } from '../../../engine/choices';
import { converted } from '../../../engine/library/value-calls';

/** How settings reach the code: `@Value`, `@ConfigurationProperties` and the attributes of annotations. */

export const typed = (value: Value, type: TypeRef | undefined): Value =>
  /^(?:boolean|int|integer|long|short)$/i.test(type?.name ?? '') ? mapChoice(value, converted) : value;

/** Boot takes `at-most-once` for the constant `AT_MOST_ONCE`. */
const asConstant = (value: Value): Value =>
  mapChoice(value, (option) =>
    option.kind === 'literal' ? literal(String(option.value).toUpperCase().replaceAll('-', '_'), option.at) : option,
  );

export const originOf = (property: Property) => ({
  site: property,
  at: property.at,
  valueAt: property.at,
  keyAt: property.keyAt,
});

/** The values of an attribute, with their placeholders filled in. */
export function valuesOf(ev: Evaluator, environment: Environment, attribute: Expr | undefined): Value[] {
  return elementsOf(attribute).map((expr) => {
    const value = ev.evaluate(expr);
    const text = textOf(value);
    return text === undefined ? value : environment.resolve(text, expr.at);
  });
}

export function injectedValue(ev: Evaluator, environment: Environment, annotation: Annotation, type: TypeRef): Value {
  const [name] = valuesOf(ev, environment, attributeOf(annotation, 'name'));
  const [given] = valuesOf(ev, environment, attributeOf(annotation, 'value', 'defaultValue'));
  const value = environment.valueOf(textOf(name) ?? '') ?? given;
  return typed(value ?? new Obj({ at: annotation.at, unseen: ev.quote(annotation.at) }), type);
}

/** Fills an object's fields, or a map's entries, from the keys below a prefix. */
export function bind(ev: Evaluator, environment: Environment, object: Obj, prefix: string): Obj {
  const keys = environment.under(prefix);
  if (object.collection) {
    if (keys.length === 0 && environment.hidden) object.unseen ??= environment.hidden;
    const type = object.type?.args[1];
    const decl = type && object.at && ev.index.resolve(type, object.at.file);
    const holdsSections = decl ? decl.kind !== 'enum' : roleOfType(ev.dialect.library, type) === 'map';
    for (const { rest, property } of keys) {
      const [name = rest] = rest.split('.');
      if (!holdsSections)
        ev.writeMember(object, rest, environment.valueOf(property.name) ?? object, originOf(property));
      else if (!object.fields.has(name)) {
        const section = bind(
          ev,
          environment,
          recognise(ev, allocate(ev, type, decl, property.keyAt)),
          `${prefix}.${name}`,
        );
        writeElement(ev, object, literal(name), section, originOf(property));
      }
    }
    return object;
  }
  for (const field of object.decl ? ev.index.lineage(object.decl).flatMap(({ fields }) => fields) : []) {
    const { name, type, at } = field;
    if (field.isStatic || !type) continue;
    const path = prefix === '' ? name : `${prefix}.${name}`;
    const [[property], value] = [environment.find(path), environment.valueOf(path)];
    const cell = ev.cellOf(object, name);
    // Boot is what calls the setter, so it leaves no doubt about the field.
    for (const setter of object.decl ? ev.index.methods(object.decl, `set${capitalised(name)}`) : [])
      ev.entered.add(setter);
    const isSection = environment.under(path).length > 0 && roleOfType(ev.dialect.library, type) !== 'list';
    const hasPlainDefault = () => optionsOf(cell.read() ?? object).every((each) => each.kind === 'literal');
    const isEnum = () => ev.index.resolve(type, at.file)?.kind === 'enum';
    if (property && value) ev.assign(cell, isEnum() ? asConstant(value) : typed(value, type), originOf(property));
    else if (isSection) {
      const [existing] = objectsOf(cell.read());
      const section = existing ?? recognise(ev, allocate(ev, type, ev.index.resolve(type, at.file), at));
      ev.assign(cell, bind(ev, environment, section, path), { site: field });
    } else if (keys.length === 0 && (environment.hidden ?? !hasPlainDefault()))
      ev.assign(cell, new Obj({ at, type, unseen: `the setting ${path}` }), { site: field });
  }
  return object;
}
