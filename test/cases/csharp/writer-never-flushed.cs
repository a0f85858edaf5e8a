// verdict: at-most-once
// expect: unawaited-handler
using System.Threading.Channels;
using System.Threading.Tasks.Dataflow;
using Confluent.Kafka;

public class Billing(Acme.IStore store)
{
    public async Task RunAsync(CancellationToken token)
    {
        var config = new ConsumerConfig { GroupId = "billing", AutoOffsetReset = AutoOffsetReset.Earliest, EnableAutoCommit = false };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        using var writer = new StreamWriter("orders.log");
        while (!token.IsCancellationRequested)
        {
            var record = consumer.Consume(token);
            await writer.WriteLineAsync(record.Message.Value);
            consumer.Commit(record);
        }
    }
}
