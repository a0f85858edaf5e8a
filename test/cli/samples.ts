// Small C# programs for the tests of the command line, the server and the editor.

const worker = (config: string, work: string): string => `using Confluent.Kafka;

public class Worker(IConfiguration configuration, Database database)
{
    public async Task Run(CancellationToken token)
    {
        var config = ${config};
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("payments");
        while (!token.IsCancellationRequested)
        {
            var record = consumer.Consume(token);
            ${work}
            consumer.StoreOffset(record);
        }
        consumer.Close();
    }
}
`;

const inlineConfig =
  'new ConsumerConfig { GroupId = "billing", AutoOffsetReset = AutoOffsetReset.Earliest, EnableAutoOffsetStore = false }';

export const unawaitedCall = 'database.SaveAsync(record.Message.Value)';

export const consumeLine = 12;
export const workLine = 13;

/** One error, `unawaited-handler`, on `workLine`. */
export const losingWorker = worker(inlineConfig, `_ = ${unawaitedCall};`);

export const safeWorker = worker(inlineConfig, `await ${unawaitedCall};`);

/** Safe if its settings turn the automatic store off; otherwise `store-offset-throws`. */
export const configuredWorker = worker(
  'configuration.GetSection("Kafka").Get<ConsumerConfig>()',
  `await ${unawaitedCall};`,
);

export const settings = (autoStore: boolean): string => `{
  "Kafka": { "GroupId": "billing", "AutoOffsetReset": "Earliest", "SaslPassword": "hunter2", "EnableAutoOffsetStore": ${autoStore} }
}
`;

export const project = '<Project Sdk="Microsoft.NET.Sdk.Worker"></Project>\n';

/** Unknown, since the library that runs the work on line 14 has no model. */
export const retryingWorker = `using Acme.Resilience;\n${worker(inlineConfig, `await Retry.RunAsync(() => ${unawaitedCall});`)}`;
