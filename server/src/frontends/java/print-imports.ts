import type { Node } from 'web-tree-sitter';
import type { Edit } from '../../report/span';
import type { Syntax } from '../language';
import { partsOfType } from '../syntax';
import { sharedFolders } from './projects';
import { sourceOf } from './source';

export const packagesOfTypes = Object.entries({
  'java.util': 'Collections Map HashMap List',
  'java.util.concurrent': 'ExecutionException TimeUnit',
  'com.fasterxml.jackson.core': 'JsonProcessingException',
  'java.util.stream': 'Collectors',
  'org.apache.kafka.clients.consumer': 'OffsetAndMetadata ConsumerRecord',
  'org.apache.kafka.common': 'TopicPartition KafkaException',
  'org.apache.kafka.common.errors':
    'ProducerFencedException InvalidPidMappingException OutOfOrderSequenceException AuthorizationException UnsupportedVersionException TimeoutException InterruptException RecordDeserializationException',
  'org.springframework.kafka.listener': 'ContainerProperties DeadLetterPublishingRecoverer DefaultErrorHandler',
  'org.springframework.kafka.core': 'KafkaTemplate',
  'org.springframework.kafka.support': 'Acknowledgment',
  'org.springframework.kafka.support.serializer': 'ErrorHandlingDeserializer',
  'org.springframework.transaction.support': 'TransactionSynchronization TransactionSynchronizationManager',
  'org.springframework.context.annotation': 'Bean',
  'org.springframework.util.backoff': 'FixedBackOff',
  'org.apache.kafka.clients.producer': 'KafkaProducer ProducerRecord',
  'org.apache.kafka.common.serialization': 'StringSerializer ByteArraySerializer',
  'io.micronaut.configuration.kafka.annotation': 'ErrorStrategy ErrorStrategyValue OffsetReset',
  'java.util.concurrent.locks': 'LockSupport',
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
  const plain = declarations.filter((node) => node.child(1)?.type !== 'static');
  // Each goes where it sorts, among the imports that share most of its package.
  return unimported
    .map(({ from, name }) => `import ${from}.${name};`)
    .sort()
    .map((line) => {
      const kinship = ({ text }: Node) =>
        Math.min(2, sharedFolders(text.replaceAll('.', '/'), line.replaceAll('.', '/')));
      const nearest = plain.filter((node) => kinship(node) === Math.max(...plain.map(kinship)));
      const above = nearest.findLast(({ text }) => text < line);
      return above || !nearest[0]
        ? layout.insert(layout.lineEnd((above ?? last).endIndex), layout.block([line], ''))
        : layout.insertBefore(nearest[0].startIndex, [line]);
    });
}
