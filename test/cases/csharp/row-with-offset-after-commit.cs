// verdict: at-most-once
// expect: commit-before-handler
using Confluent.Kafka;

public class OrderWithOffset { public string Json { get; set; } public long Offset { get; set; } }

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
            await store.NotifyAsync(result.Message.Key);
            consumer.Commit(result);
            await store.InsertAsync(new OrderWithOffset { Json = result.Message.Value, Offset = result.Offset });
        }
    }
}
