// verdict: unknown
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
            
#if WAIT_FOR_STORE
await store.SaveAsync(r.Message.Value);
#else
_ = store.SaveAsync(r.Message.Value);
#endif

            consumer.Commit(r);
        }
    }

}
