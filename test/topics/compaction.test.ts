import { expect, test } from 'vitest';
import { compactionsInFile } from '../../server/src/topics/compaction/deployment-files';
import { analyse, type Files } from '../support/analyse';

const strimzi = (name: string, spec: string) => `kind: KafkaTopic\nmetadata: { name: ${name} }\nspec: { ${spec} }\n`;
const compact = '--config cleanup.policy=compact';

test.each<[string, string, string, string[]]>([
  [
    'several resources',
    'a.yaml',
    [strimzi('a', 'config: { cleanup.policy: compact }'), strimzi('b', 'config: { cleanup.policy: delete }')].join(
      '---\n',
    ),
    ['a'],
  ],
  ['a topicName', 'a.yml', strimzi('a', 'topicName: A_1, config: { cleanup.policy: "compact,delete" }'), ['A_1']],
  ['another setting with the word', 'a.yaml', strimzi('a', 'config: { min.compaction.lag.ms: 1 }'), []],
  ['broken YAML', 'a.yaml', 'kind: KafkaTopic\n{{ if .compact }}\n  - [', []],
  [
    'a continued line',
    'a.sh',
    `bin/kafka-topics.sh --create \\\n --topic "a" \\\r\n ${compact}\nkafka-topics --create --topic b`,
    ['a'],
  ],
  ['commands on one line', 'a.sh', `kafka-topics --topic a --create && kafka-topics --topic=b ${compact}`, ['b']],
  ['a comment', 'a.sh', `# kafka-topics --create --topic a ${compact}`, []],
  [
    'variables and a loop',
    'a.sh',
    `P=shop\nfor t in a b; do\n kafka-topics --topic "\${P}.$t" ${compact}\ndone`,
    ['shop.a', 'shop.b'],
  ],
  [
    'a variable from outside',
    'a.sh',
    `kafka-topics --topic $1 ${compact}\nkafka-topics --topic \${T:-a} ${compact}`,
    ['a'],
  ],
  [
    'a changed topic',
    'a.sh',
    'kafka-configs --alter --entity-name a --add-config retention.ms=1,cleanup.policy=compact',
    ['a'],
  ],
  ['Redpanda', 'a.sh', 'rpk topic create a -c cleanup.policy=compact', ['a']],
  [
    'a folded compose command',
    'compose.yaml',
    `services:\n  init:\n    command: >\n      bash -c "kafka-topics --create --topic a\n      ${compact}"`,
    ['a'],
  ],
  [
    'a compose command as a list',
    'compose.yaml',
    'command: [kafka-topics, --topic, a, --config, cleanup.policy=compact]',
    ['a'],
  ],
])('%s', (_, file, text, topics) => {
  expect(compactionsInFile(`/${file}`, text).map(({ topic }) => topic)).toEqual(topics);
});

const csharp = (body: string) => ({
  'Topics.cs': `using Confluent.Kafka.Admin;\nclass Topics(IAdminClient admin) {\n const string State = "a";\n${body}\n}`,
});
const java = (body: string) => ({
  'Topics.java': `import org.apache.kafka.clients.admin.*;\nimport org.apache.kafka.common.config.TopicConfig;\nimport org.springframework.kafka.config.TopicBuilder;\nclass Topics {\n static final String STATE = "a";\n${body}\n}`,
});

test.each<Files>([
  csharp(`Task Create() => admin.CreateTopicsAsync([
    new TopicSpecification { Name = State, Configs = new() { ["cleanup.policy"] = "compact" } },
    new TopicSpecification { Name = "b", Configs = new() { ["cleanup.policy"] = "delete" } }]);`),
  csharp(`async Task All() { await Create(State, "compact"); await Create("b", "delete"); }
    Task Create(string name, string policy) => admin.CreateTopicsAsync(new[] { new TopicSpecification {
      Name = name, Configs = new Dictionary<string, string> { { "cleanup.policy", policy } } } });`),
  java(`@Bean NewTopic a() { return TopicBuilder.name(STATE).partitions(3).compact().build(); }
    @Bean NewTopic b() { return TopicBuilder.name("b").build(); }`),
  java(`void create(Admin admin) { admin.createTopics(List.of(new NewTopic("b", 1, (short) 1), new NewTopic(STATE, 1, (short) 1)
    .configs(Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT)))); }`),
  java(
    `@Bean NewTopic a() { return TopicBuilder.name("a").config(TopicConfig.CLEANUP_POLICY_CONFIG, "compact").build(); }`,
  ),
  {
    'topics.js': `import { Kafka } from 'kafkajs';
      await new Kafka({}).admin().createTopics({ topics: [{ topic: 'b' }, { topic: 'a', configEntries: [{ name: 'cleanup.policy', value: 'compact' }] }] });`,
  },
  {
    'topics.py': `from confluent_kafka.admin import AdminClient, NewTopic\nAdminClient({}).create_topics([NewTopic("b", 1), NewTopic("a", num_partitions=1, config={"cleanup.policy": "compact"})])\n`,
  },
  {
    'topics.go': `package main\nimport "github.com/segmentio/kafka-go"\nfunc create(c *kafka.Conn) { c.CreateTopics(kafka.TopicConfig{Topic: "b"},\n kafka.TopicConfig{Topic: "a", ConfigEntries: []kafka.ConfigEntry{{ConfigName: "cleanup.policy", ConfigValue: "compact"}}}) }\n`,
  },
  {
    'topics.go': `package main\nimport "github.com/IBM/sarama"\nfunc create(admin sarama.ClusterAdmin) { policy := "compact"\n admin.CreateTopic("a", &sarama.TopicDetail{ConfigEntries: map[string]*string{"cleanup.policy": &policy}}, false) }\n`,
  },
])('admin call %# compacts one topic', async (files) => {
  const { compactions } = await analyse(files, { mapsTopics: true });
  expect([...new Set(compactions.map(({ topic }) => topic))]).toEqual(['a']);
});
