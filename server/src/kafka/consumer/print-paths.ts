import type { Failure, FailureTable } from '../../engine/failures';
import type { FlowEvent, Handler, StepOf } from '../../flow/flow';
import type { FlowPrinter } from '../../flow/print';
import { flagsOf, indented, words } from '../../support/outline';
import type { Transition } from '../../flow/paths/machine';
import type { Hazard } from './hazards';
import type { Loop } from './loops';
import type { Observations } from './observations';
import { RecordMachine } from './record-machine';
import { keyOf, type RecordState } from './record-state';
import { runLoop, type Run } from './runs';
import type { MachineContext } from './machine-context';

/** A step that changed the record's state, with the steps that can come next. */
interface Node {
  readonly text: string;
  readonly next: Node[];
  /** Another path came to the same state by the same step first, and goes on there. */
  readonly sameAs?: Node;
}

/** The machine copies its state with `...`, so the last node travels with it. The key leaves it out. */
type Traced = RecordState & { readonly node?: Node };

function describeState(state: RecordState, print: FlowPrinter): string {
  if (!state.isFollowed) return 'done with the record';
  const { locations, pendingFailure, running, buffer, offset } = state;
  return words(
    offset,
    ...locations.all.map(({ location, relation }) => `${print.location(location)}=${relation}`),
    flagsOf({ ...state, isFollowed: false }),
    running.length > 0 && `running=${running.length}`,
    buffer && `buffer=${print.location(buffer.location)}`,
    pendingFailure && `failed=${pendingFailure.class}${flagsOf(pendingFailure)}`,
  );
}

/** The record machine, which also writes down each change of state. */
class TracingMachine extends RecordMachine {
  private readonly nodes = new Map<string, Node>();

  constructor(
    context: MachineContext,
    private readonly observations: Observations,
    private readonly root: Node,
    private readonly print: FlowPrinter,
  ) {
    super(context, observations);
  }

  override event(event: FlowEvent, state: Traced, isStopping: boolean): Transition<RecordState>[] {
    const known = new Set(this.hazards());
    const next = super.event(event, state, isStopping);
    const hazards = this.hazards().filter((hazard) => !known.has(hazard));
    const step = words(this.print.head(event), ...new Set(hazards.map(({ kind }) => `!${kind}`)));
    if (next.length === 0 && state.isFollowed) this.trace(step, state, { ...state, isFollowed: false });
    return next.map(({ state: after, raises }) => ({
      raises,
      state: this.trace(words(step, raises && `throws ${raises.class}`), state, after, !!raises || hazards.length > 0),
    }));
  }

  override caught(handler: Handler, state: RecordState, failure?: Failure): RecordState {
    return this.trace(this.print.handler(handler), state, super.caught(handler, state, failure), true);
  }

  override survived(handler: Handler, state: RecordState): RecordState {
    return this.trace(`end of ${this.print.handler(handler)}`, state, super.survived(handler, state));
  }

  override leaveTask(step: StepOf<'start'>, before: RecordState, after: RecordState): RecordState {
    return this.trace(`end of ${this.print.head(step)}`, after, super.leaveTask(step, before, after));
  }

  override joined(step: StepOf<'join'>, state: RecordState): Transition<RecordState>[] {
    const head = this.print.head(step);
    return super.joined(step, state).map((next) => ({ ...next, state: this.trace(head, state, next.state) }));
  }

  private hazards(): Hazard[] {
    return [...this.observations.hazards, ...this.observations.skips];
  }

  private trace(step: string, before: Traced, after: RecordState, isEvent = false): Traced {
    const isChanged = keyOf(before) !== keyOf(after);
    if (!isChanged && !(isEvent && before.isFollowed)) return after;
    const { next } = (before.isFollowed ? before.node : undefined) ?? this.root;
    const text = `${step}  => ${describeState(after, this.print)}`;
    const key = text + keyOf(after);
    const sameAs = this.nodes.get(key);
    const node = sameAs ?? { text, next: [] };
    this.nodes.set(key, node);
    if (!next.some((other) => (other.sameAs ?? other) === node)) next.push(sameAs ? { text, next: [], sameAs } : node);
    return { ...after, node };
  }
}

const nodesUnder = (node: Node): Node[] => [node, ...node.next.flatMap(nodesUnder)];

/** Steps that follow one another are lines under each other, and each way out of a fork starts with `-`. */
function printTree(root: Node): string[] {
  const shared = [...new Set(nodesUnder(root).flatMap(({ sameAs }) => (sameAs?.next.length ? sameAs : [])))];
  const lineOf = (node: Node) =>
    words(
      node.text,
      shared.includes(node) && `(#${shared.indexOf(node) + 1})`,
      node.sameAs && shared.includes(node.sameAs) && `(goes on as #${shared.indexOf(node.sameAs) + 1})`,
    );
  const below = ({ next }: Node): string[] =>
    next.flatMap((node) =>
      next.length === 1 ? [lineOf(node), ...below(node)] : [`- ${lineOf(node)}`, ...indented(below(node))],
    );
  return below(root);
}

/** The ways of one record through a loop, for `oncewise debug paths`. A `!` marks the step at which a hazard is found. */
export function printPaths(loop: Loop, run: Run, failures: FailureTable, print: FlowPrinter): string[] {
  const roots = new Map<Observations, Node>();
  const { seen } = runLoop(loop, run, failures, undefined, (context, observations) => {
    const root = roots.get(observations) ?? { text: '', next: [] };
    roots.set(observations, root);
    return new TracingMachine(context, observations, root, print);
  });
  const root = roots.get(seen);
  return root ? printTree(root) : [];
}
