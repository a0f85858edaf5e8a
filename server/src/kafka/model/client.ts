import type { BuilderRole, ClientProfile, Side } from '../clients/profile';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call, Native } from '../../engine/extension';
import type { TypeRef } from '../../ir/ir';
import { rowsFor } from '../../engine/library/table';
import { derivedTaint, newLocation, taintOf } from '../../engine/taint';
import { literal, Obj, objectsOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { callConsumer } from './consumer-calls';
import { callProducer } from './producer-calls';
import type { Settings } from './settings';

/** How a client was built. */
export interface ClientOrigin {
  readonly profile: ClientProfile;
  readonly side: Side;
  /** Where it is built, or first seen if the code does not build it. */
  readonly at: Span;
  readonly isBuilt: boolean;
  /** The expression that gives it its config. */
  readonly configAt?: Span;
  readonly typeArgs: readonly TypeRef[];
  /** Names what is not modelled about this kind of client, which makes its mode unknown. */
  readonly unjudged?: string;
  /** Another application may have the rest of its set-up. */
  readonly isPartial?: boolean;
  /** Those that it is given as objects, which overrule its settings. */
  readonly deserializers?: Readonly<Partial<Record<'key' | 'value', { readonly value: Value; readonly at?: Span }>>>;
  readonly parts: Readonly<Partial<Record<BuilderRole, Call>>>;
}

/** The plan of a client that is made without a builder. */
export function planOf(profile: ClientProfile, side: Side, at: Span, configAt?: Span): Omit<ClientOrigin, 'isBuilt'> {
  return { profile, side, at, configAt, typeArgs: [], parts: {} };
}

/** One consumer or producer object. */
export class Client implements Native {
  /** Stands for the last record that was handed over. */
  readonly position = newLocation();
  isRebalancing = false;

  constructor(
    readonly origin: ClientOrigin,
    public settings: Settings,
  ) {}

  static allIn(value: Value | undefined): Client[] {
    return objectsOf(value).flatMap((object) => (object.native instanceof Client ? object.native : []));
  }

  get profile(): ClientProfile {
    return this.origin.profile;
  }

  /** Only a consumer that still holds a record's partition can pass the record, so the followed one's is always held. */
  member(name: string, _: Evaluator, at: Span): Value | undefined {
    const call = ({ args: [asked], use }: Call) =>
      use === 'used' && taintOf(asked)?.facet === 'partition' ? literal(true) : undefined;
    const type = { name: this.profile.types.partition, args: [] };
    return name === this.profile.assignment ? new Obj({ at, type, native: { call } }) : undefined;
  }

  renew(ev: Evaluator, at: Span): void {
    if (this.origin.side === 'consumer') ev.emitEvent('open', at, { client: this });
  }

  has(call: Call): boolean {
    return Object.hasOwn(this.profile.calls[this.origin.side], call.name);
  }

  call(call: Call, ev: Evaluator): Value | undefined {
    const { side } = this.origin;
    const spec = this.has(call) ? this.profile.calls[side][call.name] : undefined;
    if (!spec) this.doubtIfUnknown(call, ev);
    const made = spec && { client: this, call, spec, library: ev.dialect.library };
    return (
      made && (this.profile.intercept?.(ev, made) ?? (side === 'consumer' ? callConsumer : callProducer)(ev, made))
    );
  }

  /** A method that the profile lacks may send, commit or seek. */
  private doubtIfUnknown(call: Call, ev: Evaluator): void {
    const isOfAnyObject = rowsFor(ev.dialect.library.calls, call.name, call.receiver).some(
      ({ role }) => role === 'pure' || role === 'log',
    );
    if (call.isOfValue || call.isImplicit || isOfAnyObject || this.profile.harmless?.test(call.name)) return;
    const taint = derivedTaint(call.args);
    // A producer that is given no record can at most finish what it was sent before.
    const waitsFor = !taint && this.origin.side === 'producer' ? 'anything' : undefined;
    ev.doubt(call.at, { reason: 'method', subject: call.name, call, taint, waitsFor });
  }

  iterate(body: (element: Value) => void, ev: Evaluator, at: Span): void {
    this.profile.iterate?.(ev, this, body, at);
  }
}
