import { describe, expect, test } from 'vitest';
import { analyse, type Files } from '../support/analyse';

const [SAFE, LOSSY] = ['at-least-once', 'no-guarantee'];

const verdictsOf = async (files: Files) => (await analyse(files)).verdicts;
const modesOf = async (files: Files) => (await verdictsOf(files)).map(({ mode }) => mode).sort();

const python = (autoCommit: string, head = '') => `
import os, json, yaml, tomllib, configparser
from pathlib import Path
from confluent_kafka import Consumer
from somedb import store
${head}
consumer = Consumer({"group.id": "g", "enable.auto.commit": ${autoCommit}})
consumer.subscribe([os.environ.get("TOPIC") or "orders"])
while True:
    record = consumer.poll(1.0)
    store.save(record.value())
    consumer.commit(message=record, asynchronous=False)
`;

const node = (autoCommit: string, head = '') => `
const { KafkaConsumer } = require('node-rdkafka');
const store = require('some-db');
${head}
const consumer = new KafkaConsumer({ 'group.id': process.env.GROUP ?? 'g', 'enable.auto.commit': ${autoCommit} }, {});
consumer.subscribe([process.env.TOPIC || 'orders']);
consumer.on('data', (record) => { store.saveSync(record.value); consumer.commitMessage(record); });
consumer.consume();
`;

const go = (autoCommit: string, imports: string, setup = '', declarations = '') => `package main
import (
	"os"
	"example.org/store"
	"github.com/confluentinc/confluent-kafka-go/v2/kafka"
	${imports}
)
${declarations}
func getenv(key, fallback string) string {
	if value, ok := os.LookupEnv(key); ok {
		return value
	}
	return fallback
}
func main() {
	${setup}
	consumer, _ := kafka.NewConsumer(&kafka.ConfigMap{"group.id": "g", "enable.auto.commit": ${autoCommit}})
	consumer.Subscribe(getenv("TOPIC", "orders"), nil)
	for {
		record, _ := consumer.ReadMessage(-1)
		if err := store.Save(record.Value); err != nil {
			panic(err)
		}
		consumer.CommitMessage(record)
	}
}
`;

const csharp = (config: string) => `
using Confluent.Kafka;
class Worker(IConfiguration configuration, IStore store) {
  void Run() {
    var consumer = new ConsumerBuilder<string, string>(${config}).Build();
    consumer.Subscribe(Environment.GetEnvironmentVariable("TOPIC") ?? "orders");
    while (true) { var record = consumer.Consume(); store.Save(record.Message.Value); consumer.Commit(record); }
  }
}`;

const dotnet = (folder: string, autoCommit: boolean): Files => ({
  [`${folder}/App.csproj`]: '<Project Sdk="Microsoft.NET.Sdk.Worker" />',
  [`${folder}/Worker.cs`]: csharp('configuration.GetSection("Kafka").Get<ConsumerConfig>()'),
  [`${folder}/appsettings.json`]: JSON.stringify({ Kafka: { GroupId: 'g', EnableAutoCommit: autoCommit } }),
});

const spring = (settings: string, name = 'application.yml'): Files => ({
  'pom.xml': '<project><artifactId>orders</artifactId></project>',
  'src/main/java/Orders.java': `import org.springframework.kafka.annotation.KafkaListener;
    @Component class Orders { Store store;
      @KafkaListener(topics = "\${TOPIC:orders}", groupId = "g") void on(String order, Acknowledgment ack) { store.save(order); ack.acknowledge(); } }`,
  [`src/main/resources/${name}`]: settings,
});

const deployment = (name: string, container: string) =>
  `kind: Deployment\nmetadata: { name: ${name} }\nspec: { template: { spec: { containers: [{ name: app, image: "shop/${name}:1", ${container} }] } } }\n`;

describe('with nothing set, the default in the code holds', () => {
  test.each([
    ['a.py', python('False')],
    ['a.js', node('false')],
    ['a.go', go('false', '')],
    ['A.cs', csharp('new ConsumerConfig { GroupId = "g", EnableAutoCommit = false }')],
  ])('%s', async (name, text) => {
    const [verdict] = await verdictsOf({ [name]: text });
    expect(verdict).toMatchObject({ mode: SAFE, topics: ['orders'], group: 'g' });
    expect(verdict?.overridable).toContain('TOPIC');
    expect(await verdictsOf({ [name]: text, '.env': 'export TOPIC="refunds" # here\r\n' })).toMatchObject([
      { topics: ['refunds'] },
    ]);
  });

  test('a variable with no default is unseen, and so is one that only a branch replaces', async () => {
    expect(await modesOf({ 'a.js': node('process.env.AUTO') })).toEqual(['unknown']);
    expect(await modesOf({ 'a.js': node('isLocal() ? false : process.env.AUTO') })).toEqual(['unknown']);
  });

  test('a check that a variable is set does not hide the consumer', async () => {
    expect(await modesOf({ 'a.js': node('false', 'if (!process.env.BROKERS) throw new Error();') })).toEqual([SAFE]);
  });
});

describe('a deployment file turns auto commit on', () => {
  const worker = {
    'orders/pyproject.toml': '',
    'orders/a.py': python('os.getenv("AUTO", "false")'),
    'other/pyproject.toml': '',
  };
  const chart = { 'chart/Chart.yaml': 'name: orders' };

  test.each<Files>([
    { 'orders/.env': 'AUTO=true' },
    { 'orders/Dockerfile': 'FROM python AS base\nENV A=1 \\\n  AUTO="true"\nFROM node\nENV AUTO=false\nFROM base\n' },
    { 'compose.yaml': 'services: { w: { build: ./orders, environment: [AUTO=true] } }' },
    {
      'compose.yaml':
        'x-env: &env { AUTO: "${ON:-true}" }\nservices: { orders: { image: a/b, environment: { <<: *env } } }',
    },
    {
      'compose.yaml': 'services: { w: { build: { context: ., dockerfile: orders/Dockerfile }, env_file: w.env } }',
      'w.env': 'AUTO=true',
    },
    { 'k8s/a.yaml': deployment('orders', 'env: [{ name: AUTO, value: "true" }]') },
    {
      'k8s/a.yaml': deployment('orders', 'envFrom: [{ configMapRef: { name: m } }]'),
      'k8s/m.yaml': 'kind: ConfigMap\nmetadata: { name: m }\ndata: { AUTO: "true" }',
    },
    {
      'k8s/a.yaml': deployment('orders', 'envFrom: [{ configMapRef: { name: m } }]'),
      'k8s/kustomization.yaml': `configMapGenerator: [{ name: m, literals: ['AUTO="true"'] }]`,
    },
    {
      'k8s/base/a.yaml': deployment('orders', 'envFrom: [{ configMapRef: { name: m } }]'),
      'k8s/prod/kustomization.yaml': 'configMapGenerator: [{ name: m, behavior: merge, envs: [kafka.env] }]',
      'k8s/prod/kafka.env': 'AUTO=true',
    },
    { ...chart, 'chart/values.yaml': 'env: { AUTO: true }' },
    {
      ...chart,
      'chart/values.yaml': 'kafka: { auto: true }',
      'chart/templates/a.yaml': '- name: AUTO\n  value: {{ .Values.kafka.auto | quote }}\n',
    },
  ])('%j', async (files) => {
    expect(await modesOf({ ...worker, ...files })).toEqual([LOSSY]);
  });

  test.each<Files>([
    { 'other/.env': 'AUTO=true' },
    { 'orders/.env.example': 'AUTO=true' },
    { 'compose.yaml': 'services: { w: { build: ./other, environment: [AUTO=true] } }' },
    { 'compose.dev.yaml': 'services: { w: { build: ./orders, environment: [AUTO=true] } }' },
    { 'k8s/a.yaml': deployment('other', 'env: [{ name: AUTO, value: "true" }]') },
  ])('but not that of a sibling, or for development: %j', async (files) => {
    expect(await modesOf({ ...worker, ...files })).toEqual([SAFE]);
  });

  test.each([
    ['{{- if .Values.fast }}', 'fast: true', LOSSY],
    ['{{- if .Values.fast }}', 'fast: false', SAFE],
    ['{{- if not .Values.fast }}', 'other: 1', LOSSY],
    ['{{- if .Values.fast }}\n{{- else }}', 'fast: true', SAFE],
    ['{{- if eq .Values.tier "edge" }}', 'tier: core', 'unknown'],
  ])('a chart’s variable under %j, with %j', async (condition, values, mode) => {
    const template = `${condition}\n- name: AUTO\n  value: "true"\n{{- end }}\n`;
    const files = { ...worker, ...chart, 'chart/values.yaml': values, 'chart/templates/a.yaml': template };
    expect(await modesOf(files)).toEqual([mode]);
  });

  test('programs that share modules each get their own deployment', async () => {
    const program = python('settings.AUTO', 'import settings');
    const verdicts = await verdictsOf({
      'requirements.txt': 'confluent-kafka',
      'settings.py': 'import os\nAUTO = os.getenv("AUTO", "false")',
      'billing.py': program,
      'clicks.py': program,
      'compose.yaml': `services:
  a: { build: ., command: python billing.py }
  b: { build: ., command: python -m clicks, environment: [AUTO=true] }`,
    });
    expect(verdicts.map(({ at, mode }) => `${at.file.split('/').at(-1)} ${mode}`).sort()).toEqual([
      `billing.py ${SAFE}`,
      `clicks.py ${LOSSY}`,
    ]);
  });

  test.each([
    ['AUTO=true', ['unknown']],
    ['AUTO=False', [SAFE]],
  ])('deployments that name none of several programs, one with %s', async (variable, modes) => {
    const program = python('settings.AUTO', 'import settings');
    const { verdicts, findings } = await analyse({
      'requirements.txt': 'confluent-kafka',
      'settings.py': 'import os\nAUTO = os.getenv("AUTO", "false")',
      'billing.py': program,
      'clicks.py': program,
      'compose.yaml': `services:
  a: { build: ., command: ./start.sh first }
  b: { build: ., command: ./start.sh second, environment: [${variable}] }`,
    });
    expect([...new Set(verdicts.map(({ mode }) => mode))]).toEqual(modes);
    expect(findings.map(({ rule }) => rule)).not.toContain('auto-offset-store');
  });

  test.each([
    ['', SAFE],
    ['AUTO=true', LOSSY],
  ])('convict, with %j', async (dotenv, mode) => {
    const head = `const convict = require('convict');
const schema = convict({ kafka: { auto: { format: Boolean, default: false, env: 'AUTO' } } });
schema.load({ port: 80 });
const config = schema.get();`;
    expect(await modesOf({ 'worker.js': node('config.kafka.auto', head), '.env': dotenv })).toEqual([mode]);
  });

  test('each deployment that differs is an instance', async () => {
    const env = (value: string) => deployment('orders', `env: [{ name: AUTO, value: "${value}" }]`);
    const verdicts = await verdictsOf({
      ...worker,
      'eu/a.yaml': env('true'),
      'us/a.yaml': env('false'),
      'uk/a.yaml': env('false'),
    });
    expect(verdicts.map(({ mode, instance }) => [mode, instance?.split(' as ')[1]])).toEqual([
      [LOSSY, 'orders in eu/a.yaml'],
      [SAFE, 'orders in us/a.yaml'],
    ]);
  });

  test('`assume` overrides it', async () => {
    const { verdicts } = await analyse(
      { ...worker, 'orders/.env': 'AUTO=true' },
      { assumedSettings: () => ({ 'enable.auto.commit': false }) },
    );
    expect(verdicts).toMatchObject([{ mode: SAFE }]);
  });

  test('`assume` overrides the default in the code too', async () => {
    const { verdicts } = await analyse(worker, { assumedSettings: () => ({ 'enable.auto.commit': true }) });
    expect(verdicts).toMatchObject([{ mode: LOSSY }]);
  });

  test('a secret is never read, and no fix edits a deployment', async () => {
    const compose =
      'services: { w: { build: ./Orders, environment: { Kafka__EnableAutoCommit: true, Kafka__SaslPassword: hunter2, TOPIC: "a://hunter2@b" } } }';
    const { verdicts, findings, explanations } = await analyse({ ...dotnet('Orders', false), 'compose.yaml': compose });
    expect(verdicts).toMatchObject([{ mode: LOSSY }]);
    expect(JSON.stringify([verdicts, findings, explanations])).not.toContain('hunter2');
    expect(JSON.stringify(findings.flatMap(({ fixes }) => fixes))).not.toContain('compose');
  });
});

describe('each stack has its own mapping', () => {
  const struct = (tag: string) =>
    `type Config struct { Kafka struct0 }\ntype struct0 struct { AutoCommit bool \`${tag}\` }`;
  const viper = 'viper.SetDefault("kafka.auto", false)\nviper.SetEnvPrefix("app")\nviper.AutomaticEnv()';
  const pydantic =
    'class Settings(BaseSettings):\n    model_config = SettingsConfigDict(env_prefix="APP_")\n    auto: bool = False\n';

  test.each<[string, Files]>([
    ['Kafka__EnableAutoCommit', dotnet('Orders', false)],
    ['APP_AUTO', { 'a.py': python('Settings().auto', `from pydantic_settings import BaseSettings\n${pydantic}`) }],
    ['AUTO', { 'a.js': node("AUTO === 'true'", "const { AUTO = 'false' } = process.env;") }],
    ['APP_KAFKA_AUTO', { 'a.go': go('viper.GetBool("kafka.auto")', '"github.com/spf13/viper"', viper) }],
    [
      'APP_KAFKA_AUTO',
      {
        'a.go': go(
          'c.Kafka.AutoCommit',
          '"github.com/kelseyhightower/envconfig"',
          'var c Config\nenvconfig.Process("app", &c)',
          struct('envconfig:"AUTO" default:"false"'),
        ),
      },
    ],
    [
      'AUTO',
      {
        'a.go': go(
          'c.Kafka.AutoCommit',
          '"github.com/caarlos0/env/v11"',
          'c := Config{}\nenv.Parse(&c)',
          struct('env:"AUTO" envDefault:"false"'),
        ),
      },
    ],
  ])('%s in %#', async (name, files) => {
    expect(await modesOf(files)).toEqual([SAFE]);
    expect(await modesOf({ ...files, '.env': `${name}=true` })).toEqual([LOSSY]);
  });

  test('Spring', async () => {
    const files = {
      ...spring('spring.kafka.listener.ack-mode: batch'),
      Dockerfile: 'FROM java\nENV SPRING_KAFKA_LISTENER_ACK_MODE=manual TOPIC=refunds',
    };
    expect(await verdictsOf(files)).toMatchObject([{ mode: SAFE, topics: ['refunds'] }]);
  });
});

describe('a settings file that the code loads', () => {
  const config =
    'type Config struct { Kafka Kafka `yaml:"kafka"` }\ntype Kafka struct { Auto bool `yaml:"auto" mapstructure:"auto"` }';
  const texts = {
    yaml: (value: boolean) => `kafka:\n  auto: ${value}\n`,
    json: (value: boolean) => `{ "kafka": { "auto": ${value} } }`,
    toml: (value: boolean) => `[kafka]\nauto = ${value}\n`,
    ini: (value: boolean) => `; settings\n[kafka]\nauto = ${value}\n`,
  };

  test.each<[keyof typeof texts, string, string]>([
    ['yaml', 'a.py', python('c["kafka"]["auto"]', 'with open("config/app.yaml") as f:\n    c = yaml.safe_load(f)')],
    [
      'json',
      'a.py',
      python(
        'c.get("kafka", {}).get("auto")',
        'c = json.loads((Path(__file__).parent / "config" / "app.json").read_text())',
      ),
    ],
    ['toml', 'a.py', python('c["kafka"]["auto"]', 'c = tomllib.load(open(os.path.join("config", "app.toml"), "rb"))')],
    [
      'ini',
      'a.py',
      python('c.getboolean("kafka", "auto")', 'c = configparser.ConfigParser()\nc.read("config/app.ini")'),
    ],
    ['ini', 'a.py', python('c["kafka"]["AUTO"]', 'c = configparser.ConfigParser()\nc.read("config/app.ini")')],
    ['ini', 'a.py', python('dict(c["kafka"])["auto"]', 'c = configparser.ConfigParser()\nc.read("config/app.ini")')],
    ['json', 'a.js', node('c.kafka.auto', "const c = require('./config/app.json');")],
    [
      'json',
      'a.js',
      node(
        'c.kafka.auto',
        "const fs = require('fs'); const c = JSON.parse(fs.readFileSync('config/app.json', 'utf8'));",
      ),
    ],
    [
      'yaml',
      'a.js',
      node(
        'c.kafka.auto',
        "const c = require('js-yaml').load(require('fs').readFileSync(require('path').join(__dirname, 'config', 'app.yaml')));",
      ),
    ],
    [
      'yaml',
      'a.go',
      go(
        'c.Kafka.Auto',
        '"gopkg.in/yaml.v3"',
        'data, _ := os.ReadFile("config/app.yaml")\nvar c Config\nyaml.Unmarshal(data, &c)',
        config,
      ),
    ],
    [
      'json',
      'a.go',
      go(
        'c.Kafka.Auto',
        '"encoding/json"',
        'f, _ := os.Open("config/app.json")\nc := &Config{}\njson.NewDecoder(f).Decode(c)',
        config,
      ),
    ],
    [
      'toml',
      'a.go',
      go(
        'c.Kafka.Auto',
        '"github.com/spf13/viper"',
        'v := viper.New()\nv.SetConfigName("app")\nv.AddConfigPath("./config")\nv.ReadInConfig()\nvar c Config\nv.Unmarshal(&c)',
        config,
      ),
    ],
  ])('%s in %s (%#)', async (format, name, text) => {
    const modesWith = (value: boolean) => modesOf({ [name]: text, [`config/app.${format}`]: texts[format](value) });
    expect([await modesWith(false), await modesWith(true)]).toEqual([[SAFE], [LOSSY]]);
    expect(await modesOf({ [name]: text })).toEqual(['unknown']);
  });

  test.each([
    'new ConsumerConfig(configuration.GetSection("Kafka").Get<Dictionary<string, string>>())',
    'new ConsumerConfig(configuration.GetSection("Kafka").GetChildren().ToDictionary(each => each.Key, each => each.Value))',
  ])('%s', async (config) => {
    const settings = '{ "Kafka": { "group.id": "g", "enable.auto.commit": "false" } }';
    expect(await modesOf({ 'A.cs': csharp(config), 'appsettings.json': settings })).toEqual([SAFE]);
  });
});

describe('Spring reads', () => {
  const manual = 'spring.kafka.listener.ack-mode: manual';

  test.each([
    spring('x: &l { ack-mode: manual }\nspring.kafka.listener: *l'),
    spring('x: &l { ack-mode: manual }\ny: &m { ack-mode: batch }\nspring.kafka.listener: { <<: [*l, *m] }'),
    spring('x: &l manual\nversion: @project.version@\nspring.kafka.listener.ack-mode: *l'),
    spring(`spring.kafka.listener.ack-mode: batch\n---\nspring.config.activate.on-profile: "!test"\n${manual}`),
    spring('spring.kafka.listener.ack\\-mode \\u006dan\\\n  ual', 'application.properties'),
    spring(
      `${manual}\n!---\nspring.config.activate.on-profile=test\nspring.kafka.listener.ack-mode=batch`,
      'application.properties',
    ),
    { ...spring('spring.kafka.listener.ack-mode: batch'), ...spring(manual, 'config/application.yml') },
  ])('%#', async (files) => {
    const { verdicts, findings, unread } = await analyse(files);
    expect([verdicts.map(({ mode }) => mode), findings.filter(({ severity }) => severity === 'error'), unread]).toEqual(
      [[SAFE], [], []],
    );
  });

  test('invalid YAML as unseen, and says so', async () => {
    const { findings, unread } = await analyse(spring('spring:\n  kafka:\n\tlistener: [ack-mode: manual'));
    expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(unread).toMatchObject([{ reason: expect.stringContaining('syntax error') as string }]);
  });
});

test('a Compose file that does not parse is named', async () => {
  const compose = 'services:\n  worker:\n\tenvironment: [KAFKA_AUTO=true';
  const { unread } = await analyse({ 'a.py': python('os.getenv("KAFKA_AUTO", "false")'), 'compose.yaml': compose });
  expect(unread).toMatchObject([{ reason: expect.stringContaining('syntax error') as string }]);
});

test('a deciding setting that only a development file gives is unseen', async () => {
  const files = { ...dotnet('A', false), 'A/appsettings.json': '{ "Kafka": { "GroupId": "g" } }' };
  expect(
    await modesOf({ ...files, 'A/appsettings.Development.json': '{ "Kafka": { "EnableAutoCommit": false } }' }),
  ).toEqual(['unknown']);
  expect(
    await modesOf({ ...spring(''), ...spring('spring.kafka.listener.ack-mode: manual', 'application-dev.yml') }),
  ).toEqual(['unknown']);
});
