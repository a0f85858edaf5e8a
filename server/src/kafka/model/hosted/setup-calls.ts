import type { Region } from '../../../engine/cells';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { callBack } from '../../../engine/evaluate/invocation';
import { unwrittenCall, type Call } from '../../../engine/extension';
import { closuresIn } from '../../../engine/library/collection-calls';
import { Obj, objectsOf, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import type { SetupCall, SetupTable } from './description';

/** Records the calls by which code sets a framework up, as a tree that its description can read. */

interface Recorded extends SetupCall {
  readonly inner: SetupCall[];
  readonly region: Region;
}

export class SetupRecorder {
  readonly calls: SetupCall[] = [];
  private readonly givers = new Map<Obj['native'], SetupCall>();

  constructor(
    private readonly table: SetupTable,
    private readonly onCall: (recorded: SetupCall, ev: Evaluator) => void,
  ) {}

  /** Undefined for a call that starts no set-up. */
  start(call: Call, ev: Evaluator): Value | undefined {
    if (!this.table.starts.includes(call.name)) return undefined;
    const { builder } = this.record(call, ev);
    return (this.table.givesReceiver?.includes(call.name) ? call.receiver : undefined) ?? builder;
  }

  newBuilder(name: string, at: Span, ev: Evaluator): SetupCall {
    return ev.earlier(at.file, () => this.record(unwrittenCall(name, at), ev));
  }

  callsGiving(value: Value | undefined): SetupCall[] {
    return objectsOf(value).flatMap(({ native }) => this.givers.get(native) ?? []);
  }

  private record(call: Call, ev: Evaluator, parent?: Recorded, on?: SetupCall): Recorded {
    const { region } = ev;
    const builder = new Obj({ at: call.at, home: region });
    const isConditional = parent !== undefined && parent.region.effective !== region.effective;
    const recorded = { name: call.name, call, parent, on, inner: [], builder, region, isConditional };
    builder.native = this.recording(recorded);
    if (!ev.isFirstPass) {
      this.calls.push(recorded);
      parent?.inner.push(recorded);
      this.onCall(recorded, ev);
    }
    // In `UsingKafka((context, kafka) => …)` the builder comes last.
    for (const callback of this.table.configures?.test(call.name) ? closuresIn(call.args) : []) {
      const others = (callback.fns[0]?.params ?? []).slice(1).map(({ at }) => new Obj({ at }));
      callBack(ev, callback, [...others, builder], call.at);
    }
    return recorded;
  }

  private recording(parent: Recorded, on?: SetupCall): Obj['native'] {
    const native: Obj['native'] = {
      // `branches[0].to("orders")`
      index: (_, { region }, at) => new Obj({ at, home: region, native }),
      call: (call, ev) => {
        if (this.table.records?.test(call.name) === false) return undefined;
        const recorded = this.record(call, ev, parent, on);
        return new Obj({ at: call.at, home: ev.region, native: this.recording(parent, recorded) });
      },
    };
    this.givers.set(native, on ?? parent);
    return native;
  }
}
