import { capitalised } from '../../support/casing';

/** How lowered Kotlin says what the IR has no word for. Names with a space cannot be the user's. */

/** The variable that holds the receiver of an extension or a lambda. */
export const RECEIVER = 'this';
/** The static field that holds an `object`, as on the JVM. */
export const INSTANCE = 'INSTANCE';
/** The field that holds `inner` in `class Logged(inner: Store) : Store by inner`. */
export const DELEGATE = 'class delegate';
/** An annotation on a suspending function. */
export const SUSPEND = 'suspend modifier';
/** An annotation on the getter of an extension property. */
export const PROPERTY = 'extension property';
/** The type of `Order.(Int) -> Unit`. Its arguments leave the receiver out. */
export const EXTENSION_FUNCTION = 'ExtensionFunction';

const isFlag = (property: string): boolean => /^is[A-Z]/.test(property);

export const getterOf = (property: string): string => (isFlag(property) ? property : `get${capitalised(property)}`);
export const setterOf = (property: string): string =>
  `set${isFlag(property) ? property.slice(2) : capitalised(property)}`;
