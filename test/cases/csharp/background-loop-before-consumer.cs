// verdict: at-most-once
// expect: commit-before-handler
using Confluent.Kafka;

public class Worker(IOrders orders)
{
    public async Task RunAsync(CancellationToken token)
    {
        var config = new ConsumerConfig { GroupId = "orders", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        _ = BeatAsync(token);
        while (!token.IsCancellationRequested)
        {
            var record = consumer.Consume(token); // <- at-most-once
            consumer.Commit(record); // <- commit-before-handler
            await orders.SaveAsync(record.Message.Value);
        }
    }

    static async Task BeatAsync(CancellationToken token)
    {
        while (!token.IsCancellationRequested) await Task.Delay(1000, token);
    }
}
