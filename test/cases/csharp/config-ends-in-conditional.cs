// expect: auto-offset-store
// fixed: at-least-once
using Confluent.Kafka;

public class Worker(IStore store)
{
    public async Task Run(CancellationToken ct)
    {
        var config = new ConsumerConfig { GroupId = "g", AutoOffsetReset = AutoOffsetReset.Earliest,
#if DEBUG
 Debug = "all"
#endif
 };

        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (!ct.IsCancellationRequested)
        {
            var r = consumer.Consume(ct);
            await store.SaveAsync(r.Message.Value);

        }
    }

}
