import { assuming } from '../assumptions';
import type { Evaluator } from '../evaluate/evaluator';
import { asType, meaningOfAlias, unaliased } from '../evaluate/typing';
import type { Call } from '../extension';
import type { TypeRef } from '../../ir/ir';
import { derivedTaint, hasContent, mergeTaints, type Taint } from '../taint';
import { Obj, objectsOf, type Value } from '../values';
import { noteUnawaited, runUnmodelledCallbacks } from './callbacks';
import { noteUse } from './late-fills';
import { doubtIfMayWait } from './possible-waits';
import { noteResponse } from './statuses';
import { roleOfType } from './table';
import { isCancellable, mayTimeOut } from './tasks';

/** A call into outside code that no row knows. It is work on the records that it is given. */

export const operands = (call: Call): readonly Value[] => (call.receiver ? [call.receiver, ...call.args] : call.args);

function resultTypeOf(ev: Evaluator, call: Call): TypeRef | undefined {
  const [callee] = call.isOfValue ? objectsOf(call.receiver) : [];
  if (!callee?.type) return call.declared && unaliased(ev, call.declared.returns, call.declared.at.file);
  const declared = ev.index.resolve(callee.type, call.at.file);
  if (declared?.kind === 'delegate') return declared.methods[0]?.returns;
  return ev.dialect.library.resultOf(meaningOfAlias(ev, callee.type, declared) ?? callee.type);
}

export function isAsync(ev: Evaluator, call: Call): boolean {
  const { library } = ev.dialect;
  const type = resultTypeOf(ev, call);
  if (type) return roleOfType(library, type) === 'task';
  return (
    call.use === 'awaited' ||
    library.asynchronous.test(call.name) ||
    objectsOf(call.receiver).some((each) => each.isAsyncFunction)
  );
}

export function unseenCall(ev: Evaluator, call: Call, given: Taint | undefined, finishes = false): Value {
  const isTask = isAsync(ev, call);
  if (!isTask) noteUnawaited(ev, call);
  noteUse(ev, call.args);
  const run = () => {
    const { recentWork } = ev;
    doubtIfMayWait(ev, call);
    const answers = runUnmodelledCallbacks(ev, call, isTask);
    // A callback that does no work of its own is a predicate, and what it looks at is what the call works on.
    const taint = mergeTaints([given, ev.recentWork === recentWork ? derivedTaint(answers) : undefined]);
    ev.emitEvent('call', call.at, {
      call,
      taint: assuming('outsideCall', taint),
      finishes,
      isCancellable: isCancellable(ev, call),
      mayTimeOut: mayTimeOut(ev, call),
    });
    ev.noteWork(taint);

    const type = resultTypeOf(ev, call);
    const [parent] = objectsOf(call.receiver);
    const outcome = taint && {
      ...taint,
      facet: hasContent(taint) ? 'part' : taint.facet,
      isItem: false,
      hasPosition: false,
      isOutcome: true,
    };
    const result = new Obj({
      at: call.at,
      name: call.name,
      parent,
      inputs: call.args,
      taint: outcome,
      unseen: ev.quote(call.at),
    });
    noteResponse(ev, call, result);
    const worked = ev.recentWork !== recentWork && answers.length === 1 ? answers[0] : undefined;
    return worked ?? asType(ev, result, isTask ? type?.args[0] : type);
  };
  return isTask ? ev.start(call.at, call.name, 'task', run) : run();
}
