// verdict: at-least-once
// clean
using Confluent.Kafka;

public class ConsumerOffset { public string Key { get; set; } public long Offset { get; set; } }

public class Worker(IOrderStore store, ProgressContext db)
{
    public async Task Run()
    {
        var config = new ConsumerConfig { GroupId = "g", AutoOffsetReset = AutoOffsetReset.Earliest, EnableAutoCommit = false };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (true)
        {
            var result = consumer.Consume();
            await store.SaveAsync(result.Message.Value, CancellationToken.None);
            consumer.Commit(result);
            db.Offsets.Add(new ConsumerOffset { Key = result.Message.Key, Offset = result.Offset });
            await db.SaveChangesAsync();
        }
    }
}
