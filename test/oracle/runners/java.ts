import { execute, writeFiles, type Language } from '../language';
import { compose } from '../printers/compose';
import { Java } from '../printers/java';

/** A type that is imported by name hides those of `java.lang` and `java.util.concurrent.*`. */
const HIDDEN = [
  'Thread',
  'Runtime',
  'Executors',
  'CompletableFuture',
  'CountDownLatch',
  'Semaphore',
  'LinkedBlockingQueue',
];

const inHarness = (text: string, index: number) =>
  text
    .replace(
      'package com.acme.orders;',
      `package program${index}; ${HIDDEN.map((name) => `import oracle.Waits.${name};`).join(' ')}`,
    )
    .replaceAll('import com.acme.storage.', 'import oracle.Storage.')
    .replaceAll(/import org\.apache\.kafka\.(clients\.consumer|common)\./g, 'import oracle.Kafka.');

export const java: Language = {
  name: 'java',
  sourceFile: 'src/main/java/com/acme/orders/OrdersWorker.java',
  project: {
    'pom.xml':
      '<project><artifactId>orders</artifactId><dependencies><dependency><groupId>org.apache.kafka</groupId>' +
      '<artifactId>kafka-clients</artifactId><version>3.9.0</version></dependency></dependencies></project>',
  },
  print: (program) => compose(program, new Java(program)),
  run(texts, folder) {
    const files = Object.fromEntries(
      texts.map((text, index) => [`program${index}/OrdersWorker.java`, inHarness(text, index)]),
    );
    writeFiles(folder, { ...files, sources: Object.keys(files).join('\n') });
    // The processes are too short for the optimising compiler to pay off.
    const flags = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];
    execute(folder, 'javac', [
      ...flags.map((flag) => `-J${flag}`),
      '-nowarn',
      '-proc:none',
      '-cp',
      '.',
      'oracle/Run.java',
      '@sources',
    ]);
    execute(folder, 'java', [...flags, '-cp', '.', 'oracle.Run']);
  },
};
