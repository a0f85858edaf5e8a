import { expect, test } from 'vitest';
import { merge } from '../../server/src/analysis/results';
import { Quotable } from '../../server/src/analysis/quotable';
import { masked } from '../../server/src/support/secrets';
import { checkAsJson, oncewise } from '../cli/run';
import { configuredWorker, losingWorker, project, safeWorker, workLine } from '../cli/samples';
import { Editor } from '../lsp/editor';
import { locateWasm, pathOf } from '../support/analyse';
import { repository } from '../workspace/scratch';

const secret = 'hunter2';
const jaas = `org.apache.kafka.common.security.plain.PlainLoginModule required username="app" password="${secret}";`;

const withConfig = (expression: string) => configuredWorker.replace(/configuration\.GetSection[^;]*/, expression);

test.each([
  ['Vault.Load("%")', 'Vault.Load("…")'],
  ["process.env.P || '%'", "process.env.P || '…'"],
  ['get("a", "%").trim("")', 'get("…", "…").trim("")'],
  ['$"{settings["P"] ?? "%"}"', '$"…'],
  ['@"C:\\" + "%"', '@"…'],
  ["f(/* don't */ '%')", "f(/* don'…"],
  ['load("""%""")', 'load("…'],
  ['connect("app:%', 'connect("…'],
  ['Save(record, token)', 'Save(record, token)'],
])('a message quotes %s as %s', (code, quoted) => {
  expect(masked(code.replace('%', secret))).toBe(quoted);
});

test.each([
  ['a.cs', 'Send($"Bearer {Get("%")}", @"%", """\n%\n""", "%"u8);'],
  ['a.java', 'class A { String a = "https://ledger?api_key=%", b = """\n%"""; }'],
  ['a.ts', "post(process.env.P || '%', `${base}/%`);"],
  ['a.py', "connect(f\"{user}:%\" r'%', '''\n%''')"],
  ['a.go', 'package a\nvar a, b = "app:%@tcp(db)/orders", `\n%`'],
])('every string literal of %s is starred out, and keeps its length', async (name, code) => {
  const [text, at] = [code.replaceAll('%', secret), { file: pathOf(name), start: 0, end: 1 }];
  const finding = {
    rule: '',
    severity: 'info',
    message: '',
    at,
    consumers: [],
    trace: [],
    timeline: [],
    fixes: [],
  } as const;
  const shown = (await Quotable.of(merge([{ findings: [finding] }]), { read: () => text }, locateWasm)).read(at.file);
  expect(shown).not.toContain(secret);
  expect(shown.split('\n').map(({ length }) => length)).toEqual(text.split('\n').map(({ length }) => length));
});

test('a frame, a reason and a walk-through show the group and the settings, and no other literal', async () => {
  const entries = `["group.id"] = "billing", ["max.poll.interval.ms"] = "10", ["pin"] = "1234", ["token"] = "${secret}"`;
  const folder = repository({
    'App.csproj': project,
    'Worker.cs': withConfig(`new Dictionary<string, string> { ${entries} }`).replace('Value)', `Value, "${secret}")`),
    'Other.cs': withConfig(`Vault.Load("${secret}")`).replaceAll('Worker', 'Other'),
  });
  const printed =
    (await oncewise(folder, 'check')).stdout + (await oncewise(folder, 'explain', `Worker.cs:${workLine}`)).stdout;
  expect(printed).toContain('["group.id"] = "billing", ["max.poll.interval.ms"] = "10", ["***"] = "****"');
  expect(printed).toContain('Vault.Load("…")');
  expect(printed).toContain('Value, "*******")');
  expect(printed).not.toContain(secret);
});

test('SARIF leaves out a fix that would copy a literal, and JSON keeps it exact', async () => {
  const moved = safeWorker.replace(/( *await .*\n)( *consumer.*\n)/, `if (Allows("${secret}")) $2$1`);
  const folder = repository({
    'Moved.cs': moved,
    'Waits.cs': losingWorker.replaceAll('Worker', 'Other').replace('Value)', `Value, "${secret}")`),
  });
  const sarif = (await oncewise(folder, 'check', '--format', 'sarif')).stdout;
  expect(sarif).toContain('Wait for SaveAsync');
  expect(sarif).not.toContain(secret);
  expect(JSON.stringify(await checkAsJson(folder))).toContain(`Allows(\\"${secret}\\")`);
});

const listener = `import org.springframework.beans.factory.annotation.Value;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.support.Acknowledgment;
@org.springframework.stereotype.Service
class Listener {
  @Value("\${spring.datasource.password}") String password;
  Store store;
  @KafkaListener(topics = "payments", groupId = "billing", properties = "ssl.key.password=\${spring.datasource.password}")
  void on(String payment, Acknowledgment ack) { store.save(payment, password); ack.acknowledge(); }
}`;

const javaLoop = `import java.util.*;
import org.apache.kafka.clients.consumer.*;
class Loop {
  static void run(Store store) throws Exception {
    Properties props = new Properties();
    props.load(Loop.class.getResourceAsStream("/client.properties"));
    KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
    consumer.subscribe(List.of("payments"));
    while (true) for (ConsumerRecord<String, String> record : consumer.poll(100)) new Thread(() -> store.save(record)).start();
  }
}`;

/** Secrets stand on the line of a fault, and under misspelt keys. */
const applications: Record<string, Record<string, string>> = {
  'a bound section': {
    'Worker.cs': configuredWorker,
    'App.csproj': project,
    'appsettings.json': `{ "Kafka": { "SaslPassword": "${secret}", "GroupId": "billing", "SaslPasword": "${secret}", "SessionTimeoutMs": "soon" } }`,
  },
  'keys read one by one': {
    'Worker.cs': withConfig(`new ConsumerConfig { GroupId = "billing", SaslPassword = configuration["Password"],
      BootstrapServers = configuration.GetConnectionString("Kafka"), SslKeyPem = configuration["Password"] }`),
    'App.csproj': project,
    'appsettings.json': `{ "Password": "${secret}", "ConnectionStrings": { "Kafka": "app:${secret}@broker:9092" } }`,
  },
  'a dictionary of settings': {
    'Worker.cs': withConfig('configuration.GetSection("Kafka").Get<Dictionary<string, string>>()'),
    'App.csproj': project,
    'appsettings.json': `{ "Kafka": { "sasl.jaas.config": ${JSON.stringify(jaas)}, "group.id": "billing", "sasl.pasword": "${secret}", "ssl.truststore.password": "${secret}" } }`,
  },
  'Spring properties': {
    'Listener.java': listener,
    'application.properties': `spring.datasource.password=${secret}
spring.kafka.properties.sasl.jaas.config=${jaas}
spring.kafka.consumer.sasl.jaas.config=${jaas}
spring.kafka.consumer.properties.ssl.key.pasword=${secret}
spring.kafka.ssl.key-pasword=${secret}`,
  },
  'Spring YAML': {
    'Listener.java': listener,
    'application.yml': `spring:
  datasource: { password: ${secret} }
  kafka:
    listener: { password: ${secret}, ack-mode: batch }
    consumer: { sasl.jaas.config: '${jaas}', properties: { sasl.pasword: ${secret} } }`,
  },
  'a section under a key that is reported': {
    'Worker.cs': withConfig('configuration.GetSection("Kafka").Get<Dictionary<string, string>>()'),
    'App.csproj': project,
    'appsettings.json': `{ "Kafka": { "group.id": "billing", "value.deserializer": { "basic.auth.user.info": "app:${secret}" },
      "max.poll.records": ["${secret}"], "auto.commit.enable": "Host=db;Password=${secret}" } }`,
  },
  'properties that run together': {
    'Listener.java': listener,
    'application.properties': `spring.kafka.consumer.enable.auto.commit=false spring.datasource.password=${secret}
spring.kafka.consumer.ack-mode=manual\\
spring.kafka.ssl.key-password=${secret}`,
  },

  'YAML entries that run together': {
    'Listener.java': listener,
    'application.yml': `spring:
  kafka:
    consumer:
      ack-mode: manual
        password:${secret}
      enable.auto.commit: false # was ${secret}
    listener:
      password: ${secret} # or ${secret}`,
  },
  'a properties file': {
    'Loop.java': javaLoop,
    'client.properties': `group.id=billing\nsasl.jaas.config=${jaas}\nsasl.password=${secret}\nssl.key.pasword=${secret}`,
  },
};

/** Each application is a project in a folder of its own. */
const files = Object.fromEntries(
  Object.values(applications).flatMap((own, index) => {
    const built = 'App.csproj' in own ? own : { ...own, 'pom.xml': '<project />' };
    return Object.entries(built).map(([name, text]) => [`app${index}/${name}`, text]);
  }),
);

const leaksIn = (shown: unknown) => JSON.stringify(shown).match(new RegExp(`.{0,120}${secret}`, 'g'));

test('no secret of a settings file shows on the command line', async () => {
  const folder = repository(files);
  const report = await checkAsJson(folder);
  const foldersOf = (items: readonly { file: string }[]) => new Set(items.map(({ file }) => file.split('/')[0])).size;
  expect([report.consumers, report.findings].map(foldersOf)).toEqual(Array(2).fill(Object.keys(applications).length));
  const commands = [
    ...['pretty', 'sarif', 'github', 'markdown'].map((format) => ['check', '--format', format]),
    ['map'],
    ['report'],
    ...report.consumers.map(({ file, line }) => ['explain', `${file}:${line}`]),
  ];
  const printed = [];
  for (const command of commands) {
    const { stdout, stderr } = await oncewise(folder, ...command);
    printed.push(stdout + stderr);
  }
  expect(leaksIn([report, printed])).toBeNull();
});

test('no secret of a settings file shows in the editor', async () => {
  const editor = await Editor.start(repository(files));
  const shown: unknown[] = [];
  for (const [name, text] of Object.entries(files)) {
    await editor.open(name);
    shown.push(await editor.lenses(name), editor.lastPublished(name));
    for (const word of new Set(text.match(/\w{2,}/g))) shown.push(await editor.hover(name, word));
  }
  expect(JSON.stringify(shown)).toContain('billing');
  expect(leaksIn(shown)).toBeNull();
});
