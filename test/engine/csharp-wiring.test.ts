import { describe } from 'vitest';
import type { Files } from '../support/analyse';
import { testRows } from '../support/table';

const SAFE = 'at-least-once';
const LOSES = `no-guarantee auto-offset-store => ${SAFE}`;
const body =
  'c.Subscribe("t"); while (true) { var r = c.Consume(); File.WriteAllText("f", r.Message.Value); c.Commit(r); }';
const run = (config: string) => `var c = new ConsumerBuilder<string, string>(${config}).Build(); ${body}`;
const base = 'GroupId = "g", AutoOffsetReset = AutoOffsetReset.Earliest';
const manual = `new ConsumerConfig { ${base}, EnableAutoCommit = false }`;
const automatic = `new ConsumerConfig { ${base} }`;
const section = (more: string) => `{ // shipped\n "Kafka": { "GroupId": "g", "AutoOffsetReset": "Earliest"${more} } }`;
const [off, unset] = [section(', "EnableAutoCommit": false'), section('')];
const hosted = (parameters: string, code: string) =>
  `class Worker(${parameters}) : BackgroundService { protected override async Task ExecuteAsync(CancellationToken ct) { ${code} } }`;

const app = (setup: string, code: string, more: Files = {}): Files => ({
  'App.csproj': '<Project Sdk="Microsoft.NET.Sdk.Worker" />',
  'Program.cs': `var builder = Host.CreateApplicationBuilder(args); var services = builder.Services; var configuration = builder.Configuration; ${setup} services.AddHostedService<Worker>();`,
  'Worker.cs': `using Confluent.Kafka; ${code}`,
  ...more,
});
const bound = (settings: Files) =>
  app(
    'services.Configure<ConsumerConfig>(configuration.GetSection("Kafka"));',
    hosted('IOptions<ConsumerConfig> options', run('options.Value')),
    settings,
  );
const file = (code: string): Files => ({ 'Program.cs': `using Confluent.Kafka;\n${code}` });

describe('config in code', () => {
  testRows(
    [
      [
        'a factory',
        SAFE,
        `${run('Configs.Make("g")')} static class Configs { public static ConsumerConfig Make(string group, bool commits = false) => new() { GroupId = group, AutoOffsetReset = AutoOffsetReset.Earliest, EnableAutoCommit = commits }; }`,
      ],
      [
        'an extension that changes it',
        SAFE,
        `${run(`${automatic}.Manual()`)} static class X { public static ConsumerConfig Manual(this ConsumerConfig c) { c.EnableAutoCommit = false; return c; } }`,
      ],
      [
        'a callback that changes it',
        SAFE,
        `Start(k => k.EnableAutoCommit = false); void Start(Action<ConsumerConfig> tune) { var k = ${automatic}; tune?.Invoke(k); ${run('k')} }`,
      ],
      [
        'a copy shares its entries',
        SAFE,
        `var a = ${automatic}; var b = new ConsumerConfig(a); b.EnableAutoCommit = false; ${run('a')}`,
      ],
      [
        'a change after the build is too late',
        'no-guarantee auto-offset-store',
        `var k = ${automatic}; var c = new ConsumerBuilder<string, string>(k).Build(); k.EnableAutoCommit = false; ${body}`,
      ],
      ['a key set by name', SAFE, `var k = ${automatic}; k.Set("enable.auto.commit", "false"); ${run('k')}`],
      [
        'pairs',
        LOSES,
        run('new Dictionary<string, string> { { "group.id", "g" }, { "auto.offset.reset", "earliest" } }'),
      ],
      [
        'a list of pairs',
        SAFE,
        run(
          'new List<KeyValuePair<string, string>> { new("group.id", "g"), new KeyValuePair<string, string>("auto.offset.reset", "earliest"), new("enable.auto.commit", "false") }',
        ),
      ],
      ['null unsets', LOSES, `var k = ${manual}; k.EnableAutoCommit = null; ${run('k')}`],
      [
        'set on one branch',
        'unknown',
        `var k = ${automatic}; if (args.Length > 0) k.EnableAutoCommit = false; ${run('k')}`,
      ],
      [
        'set on both',
        SAFE,
        `var k = ${automatic}; if (args.Length > 0) k.EnableAutoCommit = false; else k.EnableAutoCommit = false; ${run('k')}`,
      ],
      [
        'from the environment, with a default',
        SAFE,
        run(
          `new ConsumerConfig { ${base}, EnableAutoCommit = bool.Parse(Environment.GetEnvironmentVariable("A") ?? "false") }`,
        ),
      ],
      [
        'two callers',
        `${SAFE},no-guarantee auto-offset-store => ${SAFE},${SAFE}`,
        `Task.Run(() => Pump.Run(${manual})); Task.Run(() => Pump.Run(new ConsumerConfig { GroupId = "h", AutoOffsetReset = AutoOffsetReset.Earliest })); static class Pump { public static void Run(ConsumerConfig k) { ${run('k')} } }`,
      ],
      [
        'a base class',
        SAFE,
        `abstract class Base { protected virtual bool Automatic => true; public void Run() { ${run(`new ConsumerConfig { ${base}, EnableAutoCommit = Automatic }`)} } } class Mine : Base { protected override bool Automatic => false; }`,
      ],
      [
        'built by another method',
        SAFE,
        `class W { IConsumer<string, string> c; public void Start() { c = new ConsumerBuilder<string, string>(${manual}).Build(); } public void Run() { ${body} } }`,
      ],
      [
        'built on first use',
        SAFE,
        `class W { IConsumer<string, string>? held; IConsumer<string, string> c => held ??= new ConsumerBuilder<string, string>(${manual}).Build(); public void Run() { ${body} } }`,
      ],
      [
        'a partial class',
        SAFE,
        {
          'A.cs': `using Confluent.Kafka; partial class W { static readonly ConsumerConfig K = ${manual}; }`,
          'B.cs': `using Confluent.Kafka; partial class W { void Run() { ${run('K')} } }`,
        },
      ],
      [
        'a new consumer after each failure',
        SAFE,
        `while (true) { try { using ${run(manual)} } catch (Exception) { } }`,
      ],
      [
        'threads on one consumer',
        'no-guarantee shared-consumer-commits failure-skips-record',
        `var c = new ConsumerBuilder<string, string>(${manual}).Build(); for (var i = 0; i < 4; i++) Task.Run(() => { ${body} });`,
      ],
      ['threads with a consumer each', SAFE, `for (var i = 0; i < 4; i++) Task.Run(() => { ${run(manual)} });`],
      ['an event handler', SAFE, `button.Click += (_, _) => { ${run(manual)} };`],
    ],
    file,
  );
});

describe('fragments', () => {
  testRows(
    [
      [
        'an undeclared consumer',
        'unknown unawaited-handler',
        {
          'A.cs': 'var r = consumer.Consume(ct);\n_ = handler.HandleAsync(r.Message.Value);\nconsumer.StoreOffset(r);',
        },
      ],
      [
        'a config with no builder',
        'at-most-once commit-before-handler',
        {
          'A.cs': `var config = ${manual};\nvar r = consumer.Consume(ct);\nconsumer.Commit(r);\nawait Save(r.Message.Value);`,
        },
      ],
      [
        'a pasted method',
        'at-most-once commit-before-handler',
        {
          'A.cs':
            'protected override async Task ExecuteAsync(CancellationToken ct) { while (true) { var r = _consumer.Consume(ct); _consumer.Commit(r); await Save(r.Message.Value); } }',
        },
      ],
      [
        'a half-typed statement',
        SAFE,
        `class W { void Run() { ${run(manual).replace('c.Commit', 'Console.\n c.Commit')} } }`,
      ],
      ['a missing brace', SAFE, `class W { void Run() { ${run(manual)}`],
      [
        'another library’s Consume',
        'none',
        'class H : IConsumer<Order> { public Task Consume(ConsumeContext<Order> context) => inner.Consume(context); }',
      ],
    ],
    file,
  );
});

describe('settings and injection', () => {
  const options =
    'class Own { public string GroupId { get; set; } public AutoOffsetReset AutoOffsetReset { get; set; } = AutoOffsetReset.Latest; public bool EnableAutoCommit { get; set; } = true; }';
  const copied = hosted(
    'IOptions<Own> own',
    run(
      'new ConsumerConfig { GroupId = own.Value.GroupId, AutoOffsetReset = own.Value.AutoOffsetReset, EnableAutoCommit = own.Value.EnableAutoCommit }',
    ),
  );
  const ownOptions = (json: string) =>
    app('services.AddOptions<Own>().BindConfiguration("Kafka").ValidateOnStart();', options + copied, {
      'appsettings.json': json,
    });
  const handlers =
    'interface IH { void Do(string v); } class Quiet : IH { public void Do(string v) { try { File.Delete(v); } catch { } } } class Loud : IH { public void Do(string v) => File.Delete(v); }';
  const handled = handlers + hosted('IH h', run(manual).replace('File.WriteAllText("f", ', 'h.Do('));
  testRows(
    [
      [
        'quoted and in any case',
        SAFE,
        bound({
          'appsettings.json': '{ "kafka": { "groupid": "g", "autooffsetreset": 1, "enableautocommit": "False" } }',
        }),
      ],
      ['only in Development', 'unknown', bound({ 'appsettings.json': '{}', 'appsettings.Development.json': off })],
      [
        'Production over the base',
        LOSES,
        bound({ 'appsettings.json': off, 'appsettings.Production.json': '{ "Kafka": { "EnableAutoCommit": true } }' }),
      ],
      [
        'Development under the base',
        SAFE,
        bound({ 'appsettings.json': off, 'appsettings.Development.json': '{ "Kafka": { "EnableAutoCommit": true } }' }),
      ],
      ['a key to add', LOSES, bound({ 'appsettings.json': unset })],
      ['no such section', 'unknown', bound({ 'appsettings.json': '{}' })],
      ['own options', SAFE, ownOptions(off)],
      ['own options’ default', LOSES, ownOptions(unset)],
      [
        'a single key',
        SAFE,
        app(
          '',
          hosted(
            'IConfiguration k',
            run(`new ConsumerConfig { ${base}, EnableAutoCommit = k.GetValue<bool>("Kafka:EnableAutoCommit", true) }`),
          ),
          { 'appsettings.json': off },
        ),
      ],
      [
        'dotted keys through a dictionary',
        SAFE,
        app(
          '',
          hosted('IConfiguration k', run('new ConsumerConfig(k.GetSection("K").Get<Dictionary<string, string>>())')),
          {
            'appsettings.json':
              '{ "K": { "group.id": "g", "auto.offset.reset": "earliest", "enable.auto.commit": "false" } }',
          },
        ),
      ],
      [
        'a config inside options',
        SAFE,
        app(
          'services.Configure<Own>(configuration);',
          'class Own { public ConsumerConfig Kafka { get; set; } = new(); }' +
            hosted('IOptionsMonitor<Own> own', run('own.CurrentValue.Kafka')),
          { 'appsettings.json': off },
        ),
      ],
      [
        'named options',
        SAFE,
        app(
          'services.Configure<ConsumerConfig>("a", configuration.GetSection("Kafka")); services.Configure<ConsumerConfig>("b", k => k.GroupId = "b");',
          hosted('IOptionsMonitor<ConsumerConfig> m', run('m.Get("a")')),
          { 'appsettings.json': off },
        ),
      ],
      [
        'registered by an extension',
        SAFE,
        app(
          'services.AddReader<string>(configuration.GetSection("Kafka"));',
          `static class X { public static void AddReader<T>(this IServiceCollection s, IConfigurationSection k) => s.AddSingleton(_ => new ConsumerBuilder<string, T>(k.Get<ConsumerConfig>()).Build()); }${hosted('IConsumer<string, string> c', body)}`,
          { 'appsettings.json': off },
        ),
      ],
      [
        'by type argument',
        SAFE,
        app(
          `services.AddSingleton(new ConsumerBuilder<string, string>(${manual}).Build()); services.AddSingleton(new ConsumerBuilder<string, int>(${automatic}).Build());`,
          hosted('IConsumer<string, string> c', body),
        ),
      ],
      [
        'by key',
        SAFE,
        app(
          `services.AddKeyedSingleton("a", ${manual}); services.AddKeyedSingleton("b", ${automatic});`,
          hosted('[FromKeyedServices("a")] ConsumerConfig k', run('k')),
        ),
      ],
      ['the registered handler', SAFE, app('services.AddScoped<IH, Loud>();', handled)],
      [
        'the other registered handler',
        'no-guarantee failure-skips-record',
        app('services.AddScoped<IH, Quiet>();', handled),
      ],
      ['handlers that disagree', 'unknown', app('', handled)],
      [
        'a test’s mock does not count',
        SAFE,
        app(`services.AddSingleton(${manual});`, hosted('ConsumerConfig k', run('k')), {
          'WorkerTests.cs':
            'using Confluent.Kafka; class T { void Runs() => new Worker(Mock.Of<ConsumerConfig>()).ExecuteAsync(default); }',
        }),
      ],
      [
        'a library under two services',
        `${SAFE},no-guarantee auto-offset-store => ${SAFE},${SAFE}`,
        {
          'Lib/Lib.csproj': '<Project />',
          'Lib/Worker.cs': `using Confluent.Kafka; ${hosted('IOptions<ConsumerConfig> options', run('options.Value'))}`,
          ...Object.fromEntries(
            Object.entries({ A: off, B: unset.replace('"g"', '"h"') }).flatMap(([name, json]) => [
              [
                `${name}/${name}.csproj`,
                '<Project Sdk="Microsoft.NET.Sdk.Worker"><ProjectReference Include="..\\Lib\\Lib.csproj" /></Project>',
              ],
              [
                `${name}/Program.cs`,
                'builder.Services.Configure<ConsumerConfig>(builder.Configuration.GetSection("Kafka")); builder.Services.AddHostedService<Worker>();',
              ],
              [`${name}/appsettings.json`, json],
            ]),
          ),
        },
      ],
    ],
    file,
  );
});
