import type { Failure, FailureClass } from '../../engine/failures';
import type { FlowEvent, Handler, Place, StepOf } from '../../flow/flow';
import { addTo } from '../../support/groups';
import { idOf } from '../../support/ids';
import { bypassesTransaction, isClientEvent, type ClientEvent } from '../model/events';
import type { Machine, Transition } from '../../flow/paths/machine';
import type { Producer, TransactionEvent } from './producer';

/**
 * `new` is before init. `doomed` can only be aborted, `undecided` only committed again, and `fenced` not used at all.
 * `unknown` allows everything.
 */
export type Phase = 'new' | 'idle' | 'open' | 'doomed' | 'undecided' | 'fenced' | 'unknown';

export interface Trouble {
  readonly class: FailureClass;
  readonly source: FlowEvent | Place;
  /** The catch clause that took it last. */
  readonly handler?: Handler;
  readonly isSurvived?: boolean;
}

export interface TransactionState {
  readonly phase: Phase;
  /** A failure since the transaction began. */
  readonly trouble?: Trouble;
}

export type CaughtTrouble = Trouble & { readonly handler: Handler };

/** What following a producer's transactions has shown. */
export class TransactionLog {
  /** For each call, the phases in which a path without any failure makes it too soon or too late. */
  readonly misplaced = new Map<ClientEvent, Set<Phase>>();
  readonly wellPlaced = new Set<ClientEvent>();
  /** Failures that the code survives, and then leaves the transaction unfinished. */
  readonly leftOpen: CaughtTrouble[] = [];
  readonly wrongAborts: (CaughtTrouble & { readonly abort: TransactionEvent })[] = [];
  /** Catch clauses after which the same transaction is committed. */
  readonly committedAfter = new Set<Handler>();
  readonly retriedCommits = new Set<FlowEvent | Place>();
  /** The phases in which each catch clause is entered. */
  readonly entered = new Map<Handler, Set<Phase>>();
}

type Next = Transition<TransactionState>[];

const phaseAfter: Partial<Record<FailureClass, Phase>> = {
  abortable: 'doomed',
  retriable: 'undecided',
  fatal: 'fenced',
};

/** A transaction that one failure has left open is not the fault of whatever catches the next. */
const isLeftOpen = ({ phase, trouble }: TransactionState): boolean =>
  trouble?.isSurvived === true && (phase === 'open' || phase === 'doomed' || phase === 'undecided');

function failing(state: TransactionState, source: FlowEvent, classes: readonly FailureClass[]): Next {
  return classes.map((failure) => ({
    state: { phase: phaseAfter[failure] ?? state.phase, trouble: { class: failure, source } },
    raises: { class: failure },
  }));
}

/** Follows one producer's transactions, and the failures that can interrupt them. */
export class TransactionMachine implements Machine<TransactionState> {
  constructor(
    private readonly producer: Producer,
    private readonly log: TransactionLog,
    /** The phase of the producer as it is built. */
    private readonly built: Phase,
    /** Whether a call's place in the flow is not when it runs, as in a callback. */
    private readonly isUnordered: (event: FlowEvent) => boolean,
  ) {}

  key({ phase, trouble }: TransactionState): string {
    const commit = trouble && 'step' in trouble.source ? trouble.source : undefined;
    return [phase, trouble?.class, idOf(commit), idOf(trouble?.handler), trouble?.isSurvived].join();
  }

  event(event: FlowEvent, state: TransactionState): Next {
    if (event.kind === 'call' && this.producer.isGivenTo(event)) return [{ state: { phase: 'unknown' } }];
    if (!isClientEvent(event) || !this.producer.owns(event.client)) {
      const failure = event.kind === 'poll' ? 'read' : event.kind === 'parse' ? 'parse' : 'work';
      const isRecovering = state.trouble !== undefined && !state.trouble.isSurvived;
      const canFail = !isRecovering && !isLeftOpen(state) && (state.phase === 'open' || state.phase === 'idle');
      return [{ state }, ...(canFail ? failing(state, event, [failure]) : [])];
    }
    if (event.kind === 'open')
      return [{ state: event.client === this.producer.client ? { phase: this.built } : state }];
    if (event.kind === 'close') {
      // An orderly close aborts what is open.
      if (!event.commits) this.abandon(state);
      return [{ state: { phase: 'unknown' } }];
    }
    if (event.kind === 'transaction') return this.step(event, state);
    return event.kind === 'send' || event.kind === 'move' ? this.write(event, state) : [{ state }];
  }

  /** The code moves on from the transaction in hand. */
  abandon(state: TransactionState): void {
    const { trouble } = state;
    if (trouble?.handler && isLeftOpen(state)) this.log.leftOpen.push({ ...trouble, handler: trouble.handler });
  }

  /** The client throws, which ends the path. */
  private refuse(event: ClientEvent, state: TransactionState): Next {
    if (this.isUnordered(event)) return [{ state: { phase: 'unknown' } }];
    if (!state.trouble) addTo(this.log.misplaced, event, state.phase);
    this.abandon(state);
    return [];
  }

  private write(event: ClientEvent, state: TransactionState): Next {
    const { phase } = state;
    if (event.kind === 'send' && bypassesTransaction(event)) {
      if (phase === 'open') return this.refuse(event, state);
      if (phase !== 'unknown') this.log.wellPlaced.add(event);
      return [{ state }];
    }
    const isPlainSend =
      event.kind === 'send' &&
      !this.producer.hasTransactionalId &&
      (phase === 'new' || this.producer.steps('init').length === 0);
    if (phase !== 'open' && phase !== 'unknown' && !isPlainSend) return this.refuse(event, state);
    this.log.wellPlaced.add(event);
    return [
      { state },
      ...(phase === 'open' ? failing(state, event, event.kind === 'send' ? ['send'] : ['abortable']) : []),
    ];
  }

  private step(event: TransactionEvent, state: TransactionState): Next {
    const { phase, trouble } = state;
    if (event.step === 'abort' && (phase === 'fenced' || phase === 'undecided') && trouble?.handler) {
      this.log.wrongAborts.push({ ...trouble, handler: trouble.handler, abort: event });
      return [];
    }
    const allowed: Record<TransactionEvent['step'], readonly Phase[]> = {
      init: ['new'],
      begin: ['idle'],
      commit: ['open', 'undecided'],
      abort: ['open', 'doomed'],
    };
    if (phase !== 'unknown' && !allowed[event.step].includes(phase)) return this.refuse(event, state);
    this.log.wellPlaced.add(event);
    if (event.step !== 'commit') return [{ state: { phase: event.step === 'begin' ? 'open' : 'idle' } }];

    if (trouble && phase === 'undecided') this.log.retriedCommits.add(trouble.source);
    else if (trouble?.handler) this.log.committedAfter.add(trouble.handler);
    const failures = this.producer.configuration.checks.forbidsAbort?.(event.call) ?? [];
    return [{ state: { phase: 'idle' } }, ...failing(state, event, ['abortable', ...failures])];
  }

  thrown(step: StepOf<'throw'>, state: TransactionState, failure: Failure): TransactionState {
    const isPassedOn = state.trouble !== undefined && !state.trouble.isSurvived;
    return isPassedOn || (isLeftOpen(state) && !step.rethrows)
      ? state
      : { ...state, trouble: { class: failure.class, source: step } };
  }

  caught(handler: Handler, state: TransactionState): TransactionState {
    addTo(this.log.entered, handler, state.phase);
    return state.trouble && (handler.isOfValue === true || !isLeftOpen(state))
      ? { ...state, trouble: { ...state.trouble, handler, isSurvived: false } }
      : state;
  }

  survived(handler: Handler, state: TransactionState): TransactionState {
    return state.trouble?.handler === handler ? { ...state, trouble: { ...state.trouble, isSurvived: true } } : state;
  }
}
