import type { LibraryTable } from '../../engine/library/table';
import type { CallSpec } from '../clients/profile';
import { unwrittenCall, type Call } from '../../engine/extension';
import type { FlowEvent, EventOf } from '../../flow/flow';
import type { FunctionDecl } from '../../ir/ir';
import type { AbstractLocation, Taint } from '../../engine/taint';
import { hasContent } from '../../engine/taint';
import type { Span } from '../../report/span';
import type { Client } from './client';
import type { Behaviour } from './hosted/behaviour';
import type { Output } from './hosted/description';

export interface ClientCall {
  readonly client: Client;
  readonly call: Call;
  readonly spec: CallSpec;
  /** That of the caller's language, which says which calls in a delivery callback only log. */
  readonly library?: LibraryTable;
  /** Whether a send has a delivery callback, where the number of its arguments does not say. */
  readonly hasCallback?: boolean;
  /** Of a poll: the function whose first parameter gets the record, and the call that registers it. */
  readonly listener?: { readonly fn: FunctionDecl; readonly call: Call };
  /** Of a poll that a framework makes, or an acknowledgement through one: what it does around the handler. */
  readonly behaviour?: Behaviour;
  /** The same poll's handler, where there is just one. */
  readonly handler?: FunctionDecl;
  /** Of a send through a framework: what rules say about it. */
  readonly advice?: Behaviour['advice'];
  /** The same send's key and value, where its arguments are not those of the client's own. */
  readonly record?: Output['record'];
}

/** A call that a framework makes. */
export const implicitCall = (client: Client, name: string, at: Span, spec: CallSpec): ClientCall => ({
  client,
  spec,
  call: { ...unwrittenCall(name, at), isImplicit: true },
});

/** Where reading begins: the group's commit, a constant, or an offset that the code gets from elsewhere. */
export interface Start {
  readonly from: 'committed' | 'fixed' | 'elsewhere';
  readonly at?: Span;
}

declare module '../../flow/flow' {
  interface EventKinds {
    open: { client: Client };
    poll: ClientCall & { location: AbstractLocation; isBatch: boolean; isCancellable: boolean; hasDeadline: boolean };
    move: ClientCall & {
      how: 'commit' | 'store' | 'transaction';
      /** `unseen` offsets do not derive from any record in a way that can be followed. */
      to: Taint | 'stored' | 'position' | 'unseen';
      /** What is added to the record's own offset. */
      plus: number;
      isInRebalance: boolean;
      /** The poll commits its record before it returns it. */
      isByPoll?: boolean;
      /** A timer makes it, at this point or any later one. */
      isLate?: boolean;
    };
    subscribe: ClientCall & { topics: readonly string[] };
    assign: ClientCall & { topics: readonly string[]; start: Start; isOnePartition: boolean };
    /** `isForUnmoved` is a client that fetches again only what was not stored. */
    seek: ClientCall & { to?: Taint; start: Start; isForUnmoved?: boolean };
    close: ClientCall & { commits: boolean };
    /** `onReport` is what the delivery callback does. */
    send: ClientCall & {
      taint?: Taint;
      topic?: string;
      isConfirmed: boolean;
      reportsFailure?: boolean;
      onReport?: Flow;
    };
    flush: ClientCall;
    transaction: ClientCall & { step: 'init' | 'begin' | 'commit' | 'abort' };
    inert: ClientCall;
  }
}

export type ClientEvent = Extract<FlowEvent, { client: Client }>;
export type Poll = EventOf<'poll'>;
export type Move = EventOf<'move'>;
export type Send = EventOf<'send'>;

export const bypassesTransaction = ({ spec }: ClientCall): boolean =>
  spec.role === 'send' && spec.bypassesTransaction === true;

/** The call returns only once the offset is committed. */
export const commitsAtOnce = ({ how, spec, isLate }: Move): boolean =>
  how === 'commit' && !isLate && !('isAsync' in spec && spec.isAsync);

/** The framework keeps track of each record, and commits no further than the first that is not acknowledged. */
export const passesOnlyItsOwn = ({ behaviour }: Move): boolean => behaviour?.unacknowledged === 'holdsBack';

export const isClientEvent = (event: FlowEvent): event is ClientEvent => 'client' in event;

export const ofKind = <Kind extends FlowEvent['kind']>(events: readonly FlowEvent[], kind: Kind): EventOf<Kind>[] =>
  events.filter((event): event is EventOf<Kind> => event.kind === kind);

export const givesUpPartitions = ({ spec }: ClientCall): boolean =>
  spec.role === 'inert' && spec.givesUpPartitions === true;

/** A call or a send that is given a record's content. */
export const isWork = (event: FlowEvent): boolean =>
  (event.kind === 'call' || event.kind === 'send') && hasContent(event.taint);
