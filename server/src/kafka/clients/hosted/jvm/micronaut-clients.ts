import { literal, textOf } from '../../../../engine/values';
import type { Annotation } from '../../../../ir/ir';
import { annotationOf } from '../../../../models/jvm/annotations';
import { isPublisherType } from '../../../../models/jvm/publishers';
import type { Output, ProducerSign, Project } from '../../../model/hosted/description';
import { constantOf, Layer, textsOf, type Given } from '../../../model/hosted/layers';
import type { Side } from '../../profile';
import { attributesOf } from './declarations';
import { clientKeys, relaxedOnly } from './settings';

/** The settings of Micronaut's clients, and the sends of a `@KafkaClient`. */

/** From low to high: `kafka.*`, the section of this client or else the default one, and the annotation's `properties`. */
export function sharedLayers(
  project: Project,
  side: Side,
  id: string | undefined,
  holders: readonly (readonly Annotation[])[],
): Layer[] {
  const keys = clientKeys(side).filter((key) => key !== 'group.id');
  const own = project.under(`kafka.${side}s.${id ?? 'default'}`);
  const properties = holders.flat().flatMap((annotation) => {
    const attributes = annotation.name === 'Property' ? attributesOf(project, annotation) : undefined;
    const name = attributes?.text('name');
    return name === undefined
      ? []
      : [[name, { ...attributes?.get('value'), keyAt: attributes?.get('name')?.at } as Given] as const];
  });
  const inFiles = [project.under('kafka'), own.entries.size > 0 ? own : project.under(`kafka.${side}s.default`)];
  // A fix goes into the annotation, where it changes no other client.
  const layers = inFiles.map(
    ({ entries, traits }) =>
      new Layer(entries, { hidden: project.under('micronaut').entries.size > 0 ? traits.hidden : undefined }),
  );
  return [...layers, new Layer(new Map(properties))].map((layer) =>
    relaxedOnly(layer, Object.fromEntries(keys.map((key) => [key, key]))),
  );
}

export function outputOf(
  project: Project,
  client: string | undefined,
  topic: string | undefined,
  ofAnnotation: Layer[],
  holders: readonly (readonly Annotation[])[],
): Output {
  return {
    topic,
    layers: [...ofAnnotation, ...sharedLayers(project, 'producer', client, holders)],
    confirms: () => 'never',
  };
}

const acksByName: Readonly<Record<string, string | undefined>> = { ALL: 'all', ONE: '1', NONE: '0' };

export const clients: ProducerSign = {
  annotation: 'KafkaClient',
  read({ project, call: { declared, args } }) {
    const client = annotationOf(declared?.owner, 'KafkaClient');
    if (!declared || !client) return undefined;
    const attributes = attributesOf(project, client);
    const marked = annotationOf(declared, 'Topic') ?? annotationOf(declared.owner, 'Topic');
    const topic =
      textOf(args[declared.params.findIndex((param) => annotationOf(param, 'Topic'))]) ??
      (marked && textsOf(attributesOf(project, marked).get('value')?.value)[0]);
    const stated = attributes.get('acks');
    const acks = acksByName[constantOf(stated?.value) ?? ''];
    const own = Layer.of({
      acks: stated && acks !== undefined ? { ...stated, value: literal(acks, stated.at) } : undefined,
    });
    const isLater =
      isPublisherType(declared.returns?.name) || /Future$|^CompletionStage$/.test(declared.returns?.name ?? '');
    return {
      ...outputOf(
        project,
        textOf(attributes.get('id', 'value')?.value),
        topic,
        [own],
        [declared.owner?.annotations ?? []],
      ),
      producer: `the client ${declared.owner?.name ?? ''}`,
      givesPublisher: isPublisherType(declared.returns?.name),
      confirms: () => (isLater ? 'byResult' : 'atOnce'),
      advice: {
        'output-not-confirmed': isPublisherType(declared.returns?.name)
          ? {
              message: `Nothing waits for the publisher that ${declared.name} returns, so the offset moves before the broker has the record; return it, block on it, or make ${declared.name} void.`,
            }
          : undefined,
      },
    };
  },
};
