import type { Files } from '../support/analyse';
import type { Language } from './languages';

const imports = [
  'java.time.Duration',
  'kotlinx.coroutines.*',
  'org.apache.kafka.clients.consumer.*',
  'org.apache.kafka.clients.producer.*',
  'org.apache.kafka.common.*',
  'org.apache.kafka.common.errors.*',
  'org.springframework.kafka.annotation.*',
  'org.springframework.kafka.core.*',
  'org.springframework.kafka.listener.*',
].map((name) => `import ${name}\n`);

const consumer = `val consumer = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "auto.offset.reset" to "earliest", "enable.auto.commit" to false))
consumer.subscribe(listOf("orders"))`;

const plainListener = '@KafkaListener(topics = ["orders"])\nfun onOrder(order: String) = handler.handle(order)';

const inClass = (members: string) =>
  `${imports.join('')}\n@Component\nclass Example(val handler: Handler, val scope: CoroutineScope) {\n${members}\n}\n`;

/** An example with annotations is part of a Spring bean, and has the settings that its comments name. */
function wrap(body: string): Files {
  if (!/^@/m.test(body)) {
    const parameters = 'running: Boolean, instance: String, orderId: String, payload: String';
    const given = body.includes('KafkaConsumer(') || !body.includes('consumer.') ? '' : consumer;
    return { 'Example.kt': inClass(`suspend fun run(${parameters}) {\n${given}\n${body}\n}`) };
  }
  const settings = [
    'spring.kafka.consumer.auto-offset-reset=earliest',
    ...(body.match(/spring\.kafka\.\S+=\S*[^\s.]/g) ?? []),
  ];
  return {
    'Example.kt': inClass(body.includes('@KafkaListener') ? body : `${body}\n${plainListener}`),
    'application.properties': `${settings.join('\n')}\n`,
  };
}

export const kotlin: Language = { id: 'kotlin', wrap, given: {} };
