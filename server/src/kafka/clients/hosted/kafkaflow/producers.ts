import { objectsOf, textOf } from '../../../../engine/values';
import type { Project, ProducerSign, SendSite, SetupCall } from '../../../model/hosted/description';
import { Layer, type Given } from '../../../model/hosted/layers';
import { asSetting } from '../dotnet';

/** `IMessageProducer`, and the `AddProducer` that configures each. */

/** It is known by its type argument or by its name. */
function setupOf({ project, sender, type }: SendSite): SetupCall | undefined {
  const all = project.setupCalls('AddProducer');
  const id = type?.args[0]?.name ?? textOf(sender.inputs?.[0]);
  const named = all.find(({ call }) => (call.typeArgs[0]?.name ?? textOf(call.args[0])) === id);
  return id === undefined ? (all.length === 1 ? all[0] : undefined) : named;
}

function layersOf(project: Project, setup: SetupCall | undefined): Layer[] {
  if (!setup) return [new Layer(undefined, { hidden: 'its AddProducer' })];
  const last = (name: string) => asSetting(setup.inner.findLast((each) => each.name === name));
  const config = last('WithProducerConfig');
  return [Layer.of({ Acks: last('WithAcks') }, { at: setup.at }), ...(config ? [project.membersOf(config)] : [])];
}

/** A send takes `(topic, key, value, headers)` or `(key, value, headers)`. */
function isPayload({ index }: Project, third: Given | undefined): boolean {
  if (!third?.at || third.value.kind === 'closure') return false;
  return !/headers$/i.test(objectsOf(third.value)[0]?.type?.name ?? index.source(third.at));
}

export const messageProducer: ProducerSign = {
  types: ['IMessageProducer', 'IProducerAccessor'],
  sends: {
    ProduceAsync: 'Sends a record. The task completes when the broker has it, and fails if it never will.',
    BatchProduceAsync: 'Sends records. The task completes when the broker has answered for each.',
    Produce:
      'Only puts a record in the local queue, which nothing flushes. A failure reaches the delivery handler alone.',
  },
  read(send) {
    const { project, call } = send;
    const [setup, args] = [setupOf(send), project.argumentsOf(call)];
    const hasTopic =
      args.get('topic') !== undefined ||
      (isPayload(project, args.get('2', 'messageValue')) && args.get('2') !== undefined);
    const usual = setup?.inner.findLast(({ name }) => name === 'DefaultTopic')?.call.args[0];
    const [key, value] = hasTopic ? ['1', '2'] : ['0', '1'];
    return {
      producer: setup && `${setup.at.file} ${setup.at.start}`,
      topic: hasTopic ? args.text('topic', '0') : textOf(usual),
      layers: layersOf(project, setup),
      record: { key: args.get('messageKey', key), value: args.get('messageValue', value) },
      confirms: () => (call.name === 'Produce' ? 'byCallback' : 'byResult'),
    };
  },
};
