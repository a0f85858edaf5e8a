import type { Failure, FailureClass } from '../../program/failures';
import type { Act, Handler, Place, StepOf } from '../../program/flow';
import { addTo } from '../../support/groups';
import { idOf } from '../../support/ids';
import { bypassesTransaction, isClientAct, type ClientAct } from '../model/acts';
import type { Machine, Transition } from '../paths/machine';
import type { Producer, TransactionAct } from './producer';

/**
 * `new` is before init. `doomed` can only be aborted, `undecided` only committed again, and `fenced` not used at all.
 * `unknown` allows everything.
 */
export type Phase = 'new' | 'idle' | 'open' | 'doomed' | 'undecided' | 'fenced' | 'unknown';

export interface Trouble {
  readonly class: FailureClass;
  readonly source: Act | Place;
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
  readonly misplaced = new Map<ClientAct, Set<Phase>>();
  readonly wellPlaced = new Set<ClientAct>();
  /** Failures that the code survives, and then leaves the transaction unfinished. */
  readonly leftOpen: CaughtTrouble[] = [];
  readonly wrongAborts: (CaughtTrouble & { readonly abort: TransactionAct })[] = [];
  /** Catch clauses after which the same transaction is committed. */
  readonly committedAfter = new Set<Handler>();
  readonly retriedCommits = new Set<Act | Place>();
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

function failing(state: TransactionState, source: Act, classes: readonly FailureClass[]): Next {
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
    private readonly isUnordered: (act: Act) => boolean,
  ) {}

  key({ phase, trouble }: TransactionState): string {
    const commit = trouble && 'step' in trouble.source ? trouble.source : undefined;
    return [phase, trouble?.class, idOf(commit), idOf(trouble?.handler), trouble?.isSurvived].join();
  }

  act(act: Act, state: TransactionState): Next {
    if (act.kind === 'call' && this.producer.isGivenTo(act)) return [{ state: { phase: 'unknown' } }];
    if (!isClientAct(act) || !this.producer.owns(act.client)) {
      const failure = act.kind === 'poll' ? 'read' : act.kind === 'parse' ? 'parse' : 'work';
      const isRecovering = state.trouble !== undefined && !state.trouble.isSurvived;
      const canFail = !isRecovering && !isLeftOpen(state) && (state.phase === 'open' || state.phase === 'idle');
      return [{ state }, ...(canFail ? failing(state, act, [failure]) : [])];
    }
    if (act.kind === 'open') return [{ state: act.client === this.producer.client ? { phase: this.built } : state }];
    if (act.kind === 'close') {
      // An orderly close aborts what is open.
      if (!act.commits) this.abandon(state);
      return [{ state: { phase: 'unknown' } }];
    }
    if (act.kind === 'transaction') return this.step(act, state);
    return act.kind === 'send' || act.kind === 'move' ? this.write(act, state) : [{ state }];
  }

  /** The code moves on from the transaction in hand. */
  abandon(state: TransactionState): void {
    const { trouble } = state;
    if (trouble?.handler && isLeftOpen(state)) this.log.leftOpen.push({ ...trouble, handler: trouble.handler });
  }

  /** The client throws, which ends the path. */
  private refuse(act: ClientAct, state: TransactionState): Next {
    if (this.isUnordered(act)) return [{ state: { phase: 'unknown' } }];
    if (!state.trouble) addTo(this.log.misplaced, act, state.phase);
    this.abandon(state);
    return [];
  }

  private write(act: ClientAct, state: TransactionState): Next {
    const { phase } = state;
    if (act.kind === 'send' && bypassesTransaction(act)) {
      if (phase === 'open') return this.refuse(act, state);
      if (phase !== 'unknown') this.log.wellPlaced.add(act);
      return [{ state }];
    }
    const isPlainSend =
      act.kind === 'send' &&
      !this.producer.hasTransactionalId &&
      (phase === 'new' || this.producer.steps('init').length === 0);
    if (phase !== 'open' && phase !== 'unknown' && !isPlainSend) return this.refuse(act, state);
    this.log.wellPlaced.add(act);
    return [
      { state },
      ...(phase === 'open' ? failing(state, act, act.kind === 'send' ? ['send'] : ['abortable']) : []),
    ];
  }

  private step(act: TransactionAct, state: TransactionState): Next {
    const { phase, trouble } = state;
    if (act.step === 'abort' && (phase === 'fenced' || phase === 'undecided') && trouble?.handler) {
      this.log.wrongAborts.push({ ...trouble, handler: trouble.handler, abort: act });
      return [];
    }
    const allowed: Record<TransactionAct['step'], readonly Phase[]> = {
      init: ['new'],
      begin: ['idle'],
      commit: ['open', 'undecided'],
      abort: ['open', 'doomed'],
    };
    if (phase !== 'unknown' && !allowed[act.step].includes(phase)) return this.refuse(act, state);
    this.log.wellPlaced.add(act);
    if (act.step !== 'commit') return [{ state: { phase: act.step === 'begin' ? 'open' : 'idle' } }];

    if (trouble && phase === 'undecided') this.log.retriedCommits.add(trouble.source);
    else if (trouble?.handler) this.log.committedAfter.add(trouble.handler);
    const failures = this.producer.configuration.checks.forbidsAbort?.(act.call) ?? [];
    return [{ state: { phase: 'idle' } }, ...failing(state, act, ['abortable', ...failures])];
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
