import { classOf, contentsOf } from '../../kafka/effects/contents';
import { outgoingOf, type Payload } from '../../kafka/effects/payloads';
import type { Site } from '../../kafka/effects/sites';
import type { EventOf } from '../../flow/flow';
import type { TypeDecl } from '../../ir/ir';
import type { ProgramIndex } from '../../index/program-index';
import { objectsOf, type Obj } from '../../engine/values';
import type { Span } from '../../report/span';
import { callAt } from '../declared-types';

/** Python's models write their own JSON, or give a dictionary to write. */

const toJson = /^(?:model_dump_json|json)$/;
const toDictionary = /^(?:model_dump|dict|asdict|vars|__dict__)$/;

export interface ModelDump {
  readonly decl: TypeDecl;
  readonly at: Span;
  /** The names of the arguments that it is given, such as `by_alias`. */
  readonly calls: readonly string[];
}

/** As in `order.model_dump_json()` and `json.dumps(asdict(order))`. */
export function modelDumpOf(
  send: Site<EventOf<'send'>>,
  payload: Payload | undefined,
  index: ProgramIndex,
): ModelDump | undefined {
  const written = outgoingOf(send)?.value;
  if (!written || !send.step.at.file.endsWith('.py')) return undefined;
  const isDump = (object: Obj) => toJson.test(object.name ?? '');
  const isDictionary = payload?.toJson !== undefined && toDictionary.test(payload.object.name ?? '');
  const dump = isDictionary
    ? payload.object
    : contentsOf([written])
        .flatMap(({ value }) => objectsOf(value))
        .find(isDump);
  const decl = [dump?.parent, ...(dump?.inputs ?? [])]
    .flatMap((value) => objectsOf(value))
    .flatMap((model) => classOf(model, index) ?? [])[0];
  if (!dump?.at || !decl) return undefined;
  const names = callAt(send.step, dump.at)?.args.flatMap(({ name }) => name ?? []) ?? [];
  // It then writes only some of the fields.
  return names.includes('include') || names.includes('exclude') ? undefined : { decl, at: dump.at, calls: names };
}
