import { Analyser } from '../../server/src/analysis/analyser';
import type { Analysis } from '../../server/src/analysis/results';
import { Baselines } from '../../server/src/workspace/git/baselines';
import { Workspace } from '../../server/src/workspace/workspace';
import { locateWasm } from '../support/analyse';

export const check = (root: string, path = ''): Promise<Analysis> =>
  new Analyser(new Workspace([root]), { locateWasm, baselines: new Baselines() }).analyse([root + path], {
    mapsTopics: true,
  });

export const findingsOf = async (rule: string, root: string, path = '') =>
  (await check(root, path)).findings.filter((finding) => finding.rule === rule);

/** A C# program in a folder of its own. */
export const service = (name: string, code: string): Record<string, string> => ({
  [`${name}/App.csproj`]: '<Project Sdk="Microsoft.NET.Sdk.Worker"></Project>',
  [`${name}/Program.cs`]: `using System.Text.Json;\nusing Confluent.Kafka;\n${code}\n`,
});

export const producing = (
  topic: string,
  { settings = '', key = 'args[0]', type = 'string', value = 'args[1]' } = {},
): string => `
using var producer = new ProducerBuilder<string, ${type}>(new ProducerConfig { ${settings} }).Build();
${settings.includes('TransactionalId') ? 'producer.InitTransactions(timeout); producer.BeginTransaction();' : ''}
await producer.ProduceAsync(${JSON.stringify(topic)}, new Message<string, ${type}> { Key = ${key}, Value = ${value} });
${settings.includes('TransactionalId') ? 'producer.CommitTransaction();' : ''}`;

export const save = 'await store.SaveAsync(record.Message.Value);';
export const commit = 'consumer.Commit(record);';

export const consuming = (
  topic: string,
  { settings = 'GroupId = "g"', type = 'string', body = save + commit } = {},
): string => `
using var consumer = new ConsumerBuilder<string, ${type}>(new ConsumerConfig { EnableAutoCommit = false, ${settings} }).Build();
consumer.Subscribe(${JSON.stringify(topic)});
while (true)
{
    var record = consumer.Consume();
    ${body}
}`;

/** `Topics.Make` creates a compacted topic. `topic` is an expression, which may use its parameter `name`. */
export const creatingCompacted = (topic: string): string => `
public class Topics {
    public static Task Make(IAdminClient admin, string name) => admin.CreateTopicsAsync([
        new TopicSpecification { Name = ${topic}, Configs = new Dictionary<string, string> { ["cleanup.policy"] = "compact" } }]);
}`;
