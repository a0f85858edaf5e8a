import type { Region } from '../../../engine/cells';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { unwrittenCall, type Call, type Native } from '../../../engine/extension';
import { nothing, Obj, objectsOf, type Closure, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import type { SetupCall, SetupTable } from './description';
import { closuresIn } from '../../../engine/contents';

/** Records the calls by which code sets a framework up, as a tree that its description can read. */

interface Recorded extends SetupCall {
  readonly inner: SetupCall[];
  readonly region: Region;
}

const checksForNull = /null/i;

function placeOfName({ at, name, receiverAt }: Call, ev: Evaluator): Span {
  const from = receiverAt?.end ?? at.start;
  const offset = name === '' ? -1 : ev.index.source({ ...at, start: from }).indexOf(name);
  return offset < 0 ? at : { ...at, start: from + offset, end: from + offset + name.length };
}

export class SetupRecorder {
  readonly calls: SetupCall[] = [];
  /** For each builder, the call whose `inner` its calls join, and the call that gave it. */
  private readonly builders = new WeakMap<Native, { readonly parent: Recorded; readonly origin: SetupCall }>();

  constructor(
    private readonly table: SetupTable,
    private readonly onCall: (recorded: SetupCall, ev: Evaluator) => void,
  ) {}

  /** Undefined for a call that starts no set-up. */
  start(call: Call, ev: Evaluator): Value | undefined {
    if (!this.table.starts.includes(call.name)) return (this.noteEscapes(call, ev), undefined);
    const { builder } = this.record(call, ev);
    return (this.table.givesReceiver?.includes(call.name) ? call.receiver : undefined) ?? builder;
  }

  newBuilder(name: string, at: Span, ev: Evaluator): SetupCall {
    return ev.earlier(at.file, () => this.record(unwrittenCall(name, at), ev));
  }

  callsGiving(value: Value | undefined): SetupCall[] {
    return this.buildersIn(value).map(({ origin }) => origin);
  }

  /** Gives a function to the decorators that are the framework's: `@broker.subscriber("orders")`, or `@publisher`. */
  decorate(defined: Closure, ev: Evaluator): void {
    const { decorators } = this.table;
    for (const { name, at, expression } of (decorators && defined.fns[0]?.annotations) ?? []) {
      const written = expression?.();
      const head = written?.kind === 'call' ? written.callee : written;
      if (written && head && (decorators?.includes(name) === true || this.buildersIn(ev.evaluate(head)).length > 0))
        ev.callValue(ev.evaluate(written), unwrittenCall(name, at, [defined]));
    }
  }

  private buildersIn(value: Value | undefined) {
    return objectsOf(value).flatMap(({ native }) => (native && this.builders.get(native)) ?? []);
  }

  private noteEscapes(call: Call, ev: Evaluator): void {
    const builders = (this.table.recordsEscapes ? call.args : []).flatMap((arg) => this.buildersIn(arg));
    if (builders.length === 0 || closuresIn([call.receiver ?? nothing]).length > 0 || checksForNull.test(call.name))
      return;
    for (const { parent } of builders) this.record({ ...call, args: [] }, ev, parent);
  }

  private record(call: Call, ev: Evaluator, parent?: Recorded, on?: SetupCall): Recorded {
    const { region } = ev;
    const builder = new Obj({ at: call.at, home: region });
    const isConditional = parent !== undefined && parent.region.effective !== region.effective;
    const [name, at] = call.isOfValue ? ['()', call.at] : [call.name, placeOfName(call, ev)];
    const recorded = { name, at, call, parent, on, inner: [], builder, region, isConditional };
    builder.native = this.recording(recorded);
    if (!ev.isFirstPass) {
      this.calls.push(recorded);
      parent?.inner.push(recorded);
      this.onCall(recorded, ev);
    }
    // In `UsingKafka((context, kafka) => …)` the builder comes last.
    for (const callback of this.table.configures?.test(call.name) ? closuresIn(call.args) : []) {
      const others = (callback.fns[0]?.params ?? []).slice(1).map(({ at }) => new Obj({ at }));
      ev.callBack(callback, [...others, builder], call.at);
    }
    return recorded;
  }

  private recording(parent: Recorded, on?: SetupCall): Native {
    const native: Native = {
      // `branches[0].to("orders")`
      index: (_, { region }, at) => new Obj({ at, home: region, native }),
      call: (call, ev) => {
        if (!call.isOfValue && this.table.records?.test(call.name) === false) return undefined;
        const recorded = this.record(call, ev, parent, on);
        // A decorator gives its function back.
        const [decorated] = call.isOfValue && !call.syntax[0]?.name ? closuresIn(call.args) : [];
        return decorated ?? new Obj({ at: call.at, home: ev.region, native: this.recording(parent, recorded) });
      },
    };
    this.builders.set(native, { parent, origin: on ?? parent });
    return native;
  }
}
