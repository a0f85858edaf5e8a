import type { Evaluator } from '../evaluate/evaluator';
import type { Call } from '../extension';
import { nothing, objectsOf, primitiveOf, type Obj, type Value } from '../values';

/** A signal that a process sends to itself. */

/** `os.getpid()` and `process.pid` */
const isOwnId = ({ name, parent }: Obj): boolean =>
  name === 'getpid' || (name === 'pid' && (parent?.path ?? parent?.module)?.endsWith('process') === true);

/** Undefined for a signal to another process, and for signal 0, which only asks whether one is there. */
export function killOwnProcess(ev: Evaluator, { at, name, args: [id, signal], syntax }: Call): Value | undefined {
  const sent = primitiveOf(signal) ?? objectsOf(signal)[0]?.name;
  if (!objectsOf(id).some(isOwnId) || sent === 0) return undefined;
  // A handler ends with `process.kill(process.pid, signal)`, to die of the signal that it has caught.
  const isPassedOn = syntax[1]?.value.kind === 'name' && objectsOf(signal)[0]?.module === undefined;
  // Any other signal may have a handler, the code's or a framework's, that lets the loop run on to its commit.
  if (sent !== 'SIGKILL' && sent !== 9 && !isPassedOn)
    ev.doubt(at, { reason: 'kill', subject: name, waitsFor: 'anything' });
  ev.emitEvent('stop', at, { how: 'exit' });
  return nothing;
}
