// expect: batch-committed-early
// fixed: at-least-once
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
            var batch = new List<ConsumeResult<string, string>>();
            while (batch.Count < 50 && consumer.Consume(100) is { } next) batch.Add(next);
            foreach (var r in batch)
            {
                await Handle(consumer, r);
            }
        }
    }

    private async Task Handle(IConsumer<string, string> consumer, ConsumeResult<string, string> record)
    {
        await store.SaveAsync(record.Message.Value);
        consumer.Commit();
    }
}
