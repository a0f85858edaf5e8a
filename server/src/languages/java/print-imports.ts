import type { Edit } from '../../report/span';
import type { Syntax } from '../language';
import { partsOfType } from '../syntax';
import { sourceOf } from './source';

const packagesOfTypes = Object.entries({
  'java.util': 'Collections Map HashMap List',
  'java.util.concurrent': 'ExecutionException',
  'java.util.stream': 'Collectors',
  'org.apache.kafka.clients.consumer': 'OffsetAndMetadata ConsumerRecord',
  'org.apache.kafka.common': 'TopicPartition KafkaException',
  'org.apache.kafka.common.errors':
    'ProducerFencedException InvalidPidMappingException OutOfOrderSequenceException AuthorizationException UnsupportedVersionException TimeoutException InterruptException',
  'org.springframework.kafka.listener': 'ContainerProperties',
}).flatMap(([from, names]) => names.split(' ').map((name) => ({ from, name })));

/** Imports the types that the edits bring in. A pasted fragment has no imports to add to. */
export function importsFor(edits: readonly Edit[], { file, root, layout }: Syntax): Edit[] {
  const declarations = partsOfType(root, 'import_declaration');
  const last = declarations.findLast((node) => node.child(1)?.type !== 'static') ?? declarations.at(-1);
  if (!last) return [];
  const words = new Set(edits.flatMap((edit) => edit.newText.match(/(?<![\w.])[A-Z]\w+/g) ?? []));
  const { imports } = sourceOf(file, root);
  const unimported = packagesOfTypes.filter(
    ({ from, name }) =>
      words.has(name) &&
      !imports.some(({ local }) => local === name) &&
      !declarations.some((node) => node.text.includes(` ${from}.*`)),
  );
  const lines = unimported.map(({ from, name }) => `import ${from}.${name};`);
  return lines.length > 0 ? [layout.insert(last.endIndex, layout.block(lines, ''))] : [];
}
