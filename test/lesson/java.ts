import type { Files } from '../support/analyse';
import { withGiven } from './given';
import type { Language } from './languages';

const imports = [
  'java.time.Duration',
  'java.util.*',
  'java.util.concurrent.*',
  'org.apache.kafka.clients.consumer.*',
  'org.apache.kafka.clients.producer.*',
  'org.apache.kafka.common.*',
  'org.apache.kafka.common.errors.*',
  'org.springframework.kafka.annotation.*',
  'org.springframework.kafka.core.*',
  'org.springframework.kafka.listener.*',
].map((name) => `import ${name};\n`);

const serializers = 'new StringSerializer(), new StringSerializer()';
const given = {
  log: 'Logger log = LoggerFactory.getLogger("lesson");',
  executor: 'ExecutorService executor = Executors.newFixedThreadPool(4);',
  parking: `var parking = new KafkaProducer<>(Map.of("acks", "all"), ${serializers});`,
  consumer: `var consumer = new KafkaConsumer<>(
    Map.of("group.id", "billing", "auto.offset.reset", "earliest", "enable.auto.commit", false, "isolation.level", "read_committed"),
    new StringDeserializer(), new StringDeserializer());
consumer.subscribe(List.of("orders"));`,
  producer: `var producer = new KafkaProducer<>(Map.of("transactional.id", "pricing-" + instance), ${serializers});
producer.initTransactions();`,
};

const plainListener = '@KafkaListener(topics = "orders")\nvoid onOrder(String order) {\n    handler.handle(order);\n}';

const inClass = (members: string) =>
  `${imports.join('')}\n@Component\nclass Example {\n@Autowired Handler handler;\n@Autowired JdbcTemplate database;\n@Autowired KafkaTemplate<String, String> template;\n${members}\n}\n`;

/** An example with annotations is part of a Spring bean, and has the settings that its comments name. */
function wrap(body: string): Files {
  if (!/^@/m.test(body)) {
    const parameters = 'boolean running, String instance, String orderId, String payload';
    return { 'Example.java': inClass(`void run(${parameters}) throws Exception {\n${withGiven(given, body)}\n}`) };
  }
  const settings = [
    'spring.kafka.consumer.auto-offset-reset=earliest',
    ...(body.match(/spring\.kafka\.\S+=\S*[^\s.]/g) ?? []),
  ];
  return {
    'Example.java': inClass(body.includes('@KafkaListener') ? body : `${body}\n${plainListener}`),
    'application.properties': `${settings.join('\n')}\n`,
  };
}

export const java: Language = { id: 'java', wrap, given: {} };
