// verdict: unknown
// clean
using Confluent.Kafka;
using Polly;

public class Worker(IStore store, IReadOnlyPolicyRegistry<string> policies)
{
    public async Task RunAsync(CancellationToken token)
    {
        var config = new ConsumerConfig { GroupId = "orders", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (!token.IsCancellationRequested)
        {
            var record = consumer.Consume(token);
            await policies.Get<IAsyncPolicy>("orders").ExecuteAsync(() => store.SaveAsync(record.Message.Value));
            consumer.Commit(record);
        }
    }
}
