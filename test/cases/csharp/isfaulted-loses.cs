// verdict: at-most-once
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
            var t = store.SaveAsync(r.Message.Value);
if (t.IsFaulted) throw t.Exception;
            consumer.Commit(r);
        }
    }

}
