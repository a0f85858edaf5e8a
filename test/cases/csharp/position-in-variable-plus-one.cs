// verdict: at-least-once
// clean
using Confluent.Kafka;
public class Worker(IStore store)
{
    public async Task Run(CancellationToken ct)
    {
        var config = new ConsumerConfig { GroupId = "g", AutoOffsetReset = AutoOffsetReset.Earliest, EnableAutoCommit = false };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (!ct.IsCancellationRequested)
        {
            var r = consumer.Consume(ct);
            await store.SaveAsync(r.Message.Value);
            var at = r.TopicPartitionOffset;
            consumer.Commit(new[] { new TopicPartitionOffset(at.TopicPartition, at.Offset + 1) });
        }
    }
}
