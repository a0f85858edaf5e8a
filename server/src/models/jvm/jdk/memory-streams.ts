import { derived } from '../../../engine/evaluate/operators';
import type { Call } from '../../../engine/extension';
import { anyOf } from '../../../engine/library/table';
import { absorb } from '../../../engine/taint';
import { objectsIn, objectsOf, type Obj, type Value } from '../../../engine/values';

/** Writing to a stream that ends in memory only makes a value of what is written, and is no work. */

const sinks = anyOf('ByteArrayOutputStream StringWriter');
const wrappers = /(?:Output|OutputStream|PrintStream|Writer|Encoder|Generator)$/;
const writes = anyOf('write\\w* flush printStackTrace');
const MAX_WRAPPINGS = 4;

/** The streams from this one down to memory, or none if it ends elsewhere. */
function chainFrom(stream: Obj, depth = 0): Obj[] {
  const type = stream.type?.name ?? '';
  if (stream.home && sinks.test(type)) return [stream];
  const [inner] = depth < MAX_WRAPPINGS && wrappers.test(type) ? objectsOf(stream.inputs?.[0]) : [];
  const rest = inner ? chainFrom(inner, depth + 1) : [];
  return rest.length > 0 ? [stream, ...rest] : [];
}

export function writeToMemory({ name, receiver, args, at }: Call): Value | undefined {
  if (!receiver || !writes.test(name)) return undefined;
  const operands = [receiver, ...args];
  // `writeTo` reads its receiver, which may itself be a stream in memory.
  const targets = operands.slice(name === 'writeTo' ? 1 : 0);
  const chain = objectsIn(targets).flatMap((each) => chainFrom(each));
  const sink = chain.at(-1);
  if (!sink) return undefined;
  const written = operands.filter((each) => !objectsOf(each).some((object) => chain.includes(object)));
  sink.inputs = [...(sink.inputs ?? []), ...written];
  for (const stream of chain) absorb(stream, written);
  return derived(written, at);
}
