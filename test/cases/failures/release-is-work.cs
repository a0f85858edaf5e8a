// verdict: at-most-once
// expect: commit-before-handler
using Confluent.Kafka;

public class Worker(IStore store, IInventory inventory)
{
    public async Task RunAsync(CancellationToken token)
    {
        var config = new ConsumerConfig { GroupId = "orders", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (!token.IsCancellationRequested)
        {
            var record = consumer.Consume(token);
            await store.SaveAsync(record.Message.Value);
            consumer.Commit(record);
            inventory.Release(record.Message.Value);
        }
    }
}
