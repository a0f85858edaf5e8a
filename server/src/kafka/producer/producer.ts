import { mayUseKafka } from '../clients/markers';
import type { CallSpec } from '../clients/profile';
import { functionsUsing } from '../../index/callers';
import type { EntryFlow } from '../../engine/entries';
import { visitSteps, type FlowEvent, type EventOf, type Step } from '../../flow/flow';
import type { ExprOf, FunctionDecl } from '../../ir/ir';
import { lastName, nodesIn } from '../../ir/walk';
import type { ProgramIndex } from '../../index/program-index';
import { spanKey } from '../../report/span';
import { getOrInsert, memoizeWeak, memoizeWeakByKey } from '../../support/memo';
import type { Evaluated } from '../application';
import { handOversIn } from '../hand-overs';
import { isClientEvent, ofKind, type ClientEvent } from '../model/events';
import { Client } from '../model/client';
import { configurationOf, type Configuration } from './configurations';

export type TransactionEvent = EventOf<'transaction'>;

export interface Location {
  readonly entryFlow: EntryFlow;
  /** Outermost first. */
  readonly around: readonly Step[];
}

/** A call that evaluation did not reach, or made on a receiver that it could not follow. */
export interface UnseenCall {
  readonly fn: FunctionDecl;
  readonly call: ExprOf<'call'>;
}

/** One producer, with those that share its connection, and all that the application does with it. */
export class Producer {
  readonly configuration: Configuration;
  readonly events: readonly ClientEvent[];
  private readonly unseen = new Map<string, UnseenCall[]>();

  constructor(
    readonly client: Client,
    readonly application: Evaluated,
    private readonly locations: ReadonlyMap<FlowEvent, Location>,
  ) {
    this.configuration = configurationOf(client);
    this.events = application.clientEvents.filter((event) => this.owns(event.client));
  }

  owns(client: Client): boolean {
    return client.settings === this.client.settings && client.origin.side === 'producer';
  }

  steps(step?: TransactionEvent['step']): TransactionEvent[] {
    return ofKind(this.events, 'transaction').filter((event) => event.step === (step ?? event.step));
  }

  get opening(): EventOf<'open'> | undefined {
    return ofKind(this.events, 'open')[0];
  }

  get hasTransactionalId(): boolean {
    return Boolean(this.configuration.explicit('transactional.id'));
  }

  get isTransactional(): boolean {
    return this.hasTransactionalId || this.steps().length > 0;
  }

  entryFlowOf(event: FlowEvent): EntryFlow | undefined {
    return this.locations.get(event)?.entryFlow;
  }

  around(event: FlowEvent): readonly Step[] {
    return this.locations.get(event)?.around ?? [];
  }

  /** One run of one entry point builds it and disposes of it. */
  get isLocal(): boolean {
    const { opening } = this;
    return !!opening && ofKind(this.events, 'close').some((end) => this.entryFlowOf(end) === this.entryFlowOf(opening));
  }

  isGivenTo({ call }: EventOf<'call'>): boolean {
    return [call.receiver, ...call.args].some((value) => Client.allIn(value).some((client) => this.owns(client)));
  }

  namesOf(role: CallSpec['role']): string[] {
    return Object.entries(this.client.profile.calls.producer).flatMap(([name, spec]) =>
      spec.role === role ? name : [],
    );
  }

  /** Calls with this role that may be on this producer, although none of its events shows them. */
  unseenCalls(role: CallSpec['role']): UnseenCall[] {
    return getOrInsert(this.unseen, role, () => this.findUnseen(role));
  }

  /** Code that cannot be followed may make such a call on it. */
  mayHide(role: CallSpec['role']): boolean {
    const isHandedOver = handOversIn(this.application).some(({ client, isWrapped }) => !isWrapped && this.owns(client));
    return (!this.client.origin.isBuilt && !this.isLocal) || isHandedOver || this.unseenCalls(role).length > 0;
  }

  private findUnseen(role: CallSpec['role']): UnseenCall[] {
    const { index, clientEvents } = this.application;
    const { isLocal } = this;
    const names = this.namesOf(role);
    // A producer that is injected, or built by the same code, may be this one under another name.
    const isSettled = ({ client }: ClientEvent) =>
      isLocal ||
      this.owns(client) ||
      (client.origin.isBuilt && spanKey(client.origin.at) !== spanKey(this.client.origin.at));
    const settled = new Set(clientEvents.flatMap((event) => (isSettled(event) ? spanKey(event.at) : [])));
    const own = new Set(this.events.map((event) => event.at.file));
    const files = isLocal
      ? [...own]
      : index.application.files.filter((file) => own.has(file) || index.modules.passes(file, mayUseKafka));
    return files
      .flatMap((file) =>
        getOrInsert(callsByFile(this.application, names.join()), file, () => callsIn(index, file, names)),
      )
      .filter(({ call }) => !settled.has(spanKey(call.at)));
  }
}

const callsByFile = memoizeWeakByKey((_: Evaluated, _names: string) => new Map<string, UnseenCall[]>());

const callsIn = (index: ProgramIndex, file: string, names: readonly string[]): UnseenCall[] =>
  functionsUsing(index, file, names).flatMap((fn) =>
    nodesIn(fn.body?.()).flatMap((call) =>
      call.kind === 'call' && names.includes(lastName(call.callee) ?? '') ? { fn, call } : [],
    ),
  );

export const producersOf = memoizeWeak((application: Evaluated): readonly Producer[] => {
  const locations = new Map<FlowEvent, Location>();
  for (const entryFlow of application.entryFlows) {
    visitSteps(entryFlow.flow, (step, around) => {
      if (step.op === 'event' && isClientEvent(step)) locations.set(step, { entryFlow, around: [...around] });
    });
  }
  const producers: Producer[] = [];
  for (const client of application.eventsOf.keys()) {
    if (client.origin.side === 'producer' && !producers.some((producer) => producer.owns(client)))
      producers.push(new Producer(client, application, locations));
  }
  return producers;
});

/** The step lets the code inside it run on some paths only. */
export const isChoosing = (step: Step): boolean => (step.op === 'branch' && !step.isLoopHead) || step.op === 'either';
