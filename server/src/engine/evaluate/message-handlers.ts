import { typeRef, type FunctionDecl, type TypeDecl, type TypeRef } from '../../ir/ir';
import { objectsOf, ready, type Closure, type Obj, type Value } from '../values';
import type { Evaluator } from './evaluator';
import { instanceOf, isOfType, subclassesOf } from './injection';
import { declarationOf } from './typing';

/** An in-process bus gives a message to the classes that implement its interface for that type of message. */

export interface HandlerContract {
  /** The generic interface, whose first type argument is the message. */
  readonly name: string;
  readonly method: string;
}

/** Whether a handler of one type surely gets the message, or only if that turns out to be of a subtype. */
export function fitOf(ev: Evaluator, message: Obj, handled: TypeRef, file: string): 'sure' | 'possible' | undefined {
  const decl = declarationOf(ev, message);
  if (message.type && isOfType(ev, message.type, decl, handled.name)) return 'sure';
  const isSubtype = !decl || isOfType(ev, handled, ev.index.resolve(handled, file), decl.name);
  return isSubtype && !message.home ? 'possible' : undefined;
}

function handlingMethods(ev: Evaluator, decl: TypeDecl, contract: HandlerContract, message: Value): FunctionDecl[] {
  const bases = ev.index.ancestors(typeRef(decl.name), decl).filter(({ type }) => type.name === contract.name);
  const methods = ev.index.methods(decl, contract.method).filter((fn) => fn.body);
  return bases.flatMap(
    ({
      type: {
        args: [handled],
      },
    }) => {
      const takesAny = !handled || decl.typeParams.includes(handled.name);
      if (!takesAny && !objectsOf(message).some((each) => fitOf(ev, each, handled, decl.at.file))) return [];
      return methods.find(({ params }) => params[0]?.type?.name === handled?.name) ?? methods[0] ?? [];
    },
  );
}

/** The methods that may be given a message, each on its object. */
export function handlersOf(ev: Evaluator, contract: HandlerContract, message: Value): Closure[] {
  return subclassesOf(ev, typeRef(contract.name), undefined).flatMap((subclass) =>
    handlingMethods(ev, subclass.decl, contract, message).map((fn): Closure => {
      const [self] = objectsOf(instanceOf(ev, subclass, subclass.decl.name)).map(ready);
      return { kind: 'closure', fns: [fn], self };
    }),
  );
}

/** Where nothing shows the class of a message, it is a guess which handlers get it. */
export const isOfUnknownClass = (ev: Evaluator, message: Value): boolean =>
  objectsOf(message).some((each) => !declarationOf(ev, each));
