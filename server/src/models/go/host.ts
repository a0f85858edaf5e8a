import type { Host } from '../../engine/dialect';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { MAX_EAGER_IMPLEMENTATIONS } from '../../engine/evaluate/injection';
import { unwrittenCall, type Call } from '../../engine/extension';
import type { FunctionDecl, TypeRef } from '../../ir/ir';
import { lastName, nodesIn } from '../../ir/walk';
import { addElements, newList } from '../../engine/library/collections';
import { anyOf } from '../../engine/library/table';
import { derivedTaint } from '../../engine/taint';
import { literal, nothing, Obj, objectsOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { getOrInsert, memoizeWeak } from '../../support/memo';
import { callVariants } from './build-variants';
import { aroundOwnCall } from './calls';
import { openChannel } from './channels';
import { openErrorList } from './error-lists';
import { errorOf } from './errors';
import { callOnGroup } from './goroutines';
import { lateFailure } from './late-failure';
import { library } from './library';
import { promoting, Wiring } from './wiring';

const milliseconds = new Map(
  Object.entries({ Nanosecond: 1e-6, Microsecond: 1e-3, Millisecond: 1, Second: 1e3, Minute: 6e4, Hour: 36e5 }),
);
const exits = anyOf('(Fatal|Panic)(f|ln|w)? Exitf?');

const receiverNamesIn = memoizeWeak(
  (fn: FunctionDecl) =>
    new Map(
      nodesIn(fn.body?.()).flatMap((node) =>
        node.kind === 'call' && node.callee.kind === 'member'
          ? [[node.callee.target.at, lastName(node.callee.target)] as const]
          : [],
      ),
    ),
);

/** The runtime and the conventions that every Go program shares. */
export class Runtime implements Host {
  readonly setupCalls = [];
  private readonly wiring = new Wiring();
  private readonly lateErrors = new WeakMap<Obj, Value>();

  around(fn: FunctionDecl, call: Call, ev: Evaluator, run: () => Value): Value | undefined {
    return callVariants(fn, call, ev) ?? aroundOwnCall(fn, call, ev, run);
  }

  instancesOf(): Obj[] {
    return [];
  }

  constant(path: string, _: Evaluator, at: Span): Value | undefined {
    const length = path.startsWith('time.') ? milliseconds.get(path.slice('time.'.length)) : undefined;
    return length === undefined ? undefined : literal(length, at);
  }

  construct(object: Obj, call: Call, ev: Evaluator): undefined {
    const {
      name,
      args: [converted],
      at,
    } = call;
    if (name === 'chan') openChannel(ev, object, call);
    openErrorList(ev, object);
    // A type of the workspace whose underlying type is a map or a slice.
    if (!object.decl || (name !== 'map' && name !== 'slice')) return;
    object.collection = newList(ev, at, { isKeyed: name === 'map' }).collection;
    if (converted) addElements(ev, object, converted, at);
  }

  inject(type: TypeRef, ev: Evaluator): Value | undefined {
    return this.wiring.valueOf(ev, type, MAX_EAGER_IMPLEMENTATIONS);
  }

  implementationsOf(type: TypeRef, ev: Evaluator): Value | undefined {
    return this.wiring.valueOf(ev, type);
  }

  member(object: Obj, name: string, ev: Evaluator, at: Span): Value | undefined {
    const embedded = promoting(ev, object, name, at);
    if (embedded) return ev.readMember(embedded, name, at);
    if (name !== 'Error' || !object.taint?.isOutcome || !object.inputs) return undefined;
    const call = { ...unwrittenCall(name, at), receiver: object, use: 'used' } as const;
    return getOrInsert(this.lateErrors, object, () => errorOf(ev, lateFailure(ev, call), at));
  }

  call(call: Call, ev: Evaluator): Value | undefined {
    const { name, at, receiver, receiverAt, args, module } = call;
    if (exits.test(name) && !call.isOfValue) return (ev.emitEvent('stop', at, { how: 'exit' }), nothing);
    if (module === 'time' && name === 'Duration') return args[0];

    // A logger that nothing is seen to assign has only the name of its field.
    const [object] = objectsOf(receiver);
    const { fn: caller } = ev.frame;
    const isNameless = caller && receiverAt && object && !object.type && !object.name;
    const field = isNameless ? receiverNamesIn(caller).get(receiverAt) : undefined;
    if (field === undefined || !library.observers.test(field)) return callOnGroup(ev, call);
    const taint = derivedTaint(args);
    if (taint) ev.emitEvent('log', at, { call, taint });
    return new Obj({ at, name: field, path: field });
  }
}
