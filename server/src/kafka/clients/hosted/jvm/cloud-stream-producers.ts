import { objectsOf, textOf } from '../../../../engine/values';
import { annotationOf } from '../../../../models/jvm/annotations';
import type { Output, ProducerSign } from '../../../model/hosted/description';
import { Binding } from './cloud-stream-bindings';
import { constantIn } from './declarations';

/** The ways in which code sends to a binding. */

export const outputTo = (binding: Binding): Output | undefined =>
  binding.isKafka === false ? undefined : binding.output;

/** `Sink.INPUT` is `input`. */
export const channelOf = (name: string | undefined) =>
  name === 'INPUT' || name === 'OUTPUT' ? name.toLowerCase() : name;

const sendHover = 'Returns once the producer has buffered the record, unless the binding’s producer has sync set.';

/** A channel is the result of a method that `@Output` marks, or is injected by its name. */
export const channels: ProducerSign = {
  types: ['MessageChannel', 'SubscribableChannel', 'Source', 'Processor'],
  sends: { send: sendHover },
  read({ project, call, annotations }) {
    const [channel] = objectsOf(call.receiver);
    const { name = '', parent } = channel ?? {};
    const [getter] = parent?.decl ? project.index.methods(parent.decl, name) : [];
    const mark = annotationOf(getter, 'Output') ?? annotationOf({ annotations }, 'Output', 'Qualifier');
    const binding = new Binding(project, channelOf(constantIn(project, mark)) ?? name);
    return mark?.name === 'Output' || binding.isConfigured ? outputTo(binding) : undefined;
  },
};

export const bridge: ProducerSign = {
  types: ['StreamBridge', 'StreamOperations'],
  sends: { send: sendHover },
  read({ project, call }) {
    const name = textOf(call.args[0]);
    const output = outputTo(new Binding(project, name ?? 'its binding'));
    if (name !== undefined || !output) return output;
    // Any binding may be meant, so the defaults decide only if no binding has its own.
    const isAnySync = [...project.under('spring.cloud.stream.kafka.bindings').entries.keys()].some((key) =>
      key.endsWith('.sync'),
    );
    return { ...output, topic: undefined, unseen: isAnySync ? 'the binding that this sends to' : undefined };
  },
};
