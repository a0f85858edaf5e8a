import { textOf } from '../../../../engine/values';
import type { ProgramIndex } from '../../../../index/program-index';
import type { Remedy } from '../../../model/hosted/behaviour';
import type { ProducerSign, SendSite } from '../../../model/hosted/description';
import { Layer } from '../../../model/hosted/layers';

/** `ClientKafka`, whose sends give observables. */

const otherTransports = ['TCP', 'REDIS', 'NATS', 'MQTT', 'GRPC', 'RMQ'];

/** A `ClientProxy` may be of any transport that the application names. */
const hasOnlyKafka = (index: ProgramIndex): boolean =>
  otherTransports.every((name) => index.filesWith(`Transport.${name}`).length === 0);

function waiting({ project, call: { at, use }, caller }: SendSite): Remedy[] {
  if (use === 'used' || !caller?.isAsync) return [];
  const text = `${use === 'dropped' ? 'await ' : ''}lastValueFrom(${project.index.source(at)})`;
  const intents = [
    { to: 'replace', at, text },
    { to: 'import', at, name: 'lastValueFrom', from: 'rxjs' },
  ] as const;
  return [{ title: 'Wait for the delivery with lastValueFrom', intents }];
}

export const kafkaClient: ProducerSign = {
  types: ['ClientKafka', 'ClientKafkaProxy', 'ClientProxy'],
  sends: {
    emit: 'Starts to send an event, and gives an observable. await does not wait for that: pass it to lastValueFrom, or return it from a handler.',
    send: 'Gives an observable that sends a request once it is subscribed to, and then gives the reply.',
  },
  read(send) {
    const { project, call, type } = send;
    if (type?.name === 'ClientProxy' && !hasOnlyKafka(project.index)) return undefined;
    const data = project.argumentsOf(call).get('1');
    const members = project.membersOf(data);
    const [key, value] = [members.get('key'), members.get('value')];
    const cause =
      call.use === 'awaited'
        ? `await does not wait for the observable that ${call.name} gives`
        : `Nothing waits for ${call.name}`;
    return {
      topic: textOf(call.args[0]),
      layers: [new Layer(undefined, { hidden: 'the options of its client' })],
      record: key || value ? { key, value } : { value: data },
      confirms: () => 'byStream',
      advice: {
        'output-not-confirmed': {
          message: `${cause}, so NestJS moves the offset before the broker has the output and a crash loses it; wait for it with lastValueFrom.`,
          remedies: waiting(send),
        },
      },
    };
  },
};
