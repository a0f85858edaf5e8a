// expect: commit-before-handler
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
            var r = consumer.Consume(ct);
            consumer.Commit(r);
#if NET8_0_OR_GREATER
            await store.SaveAsync(r.Message.Value);
#else
            store.Save(r.Message.Value);
#endif
            Console.WriteLine("done");
        }
    }
}
