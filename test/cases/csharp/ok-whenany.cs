// verdict: at-least-once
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
            var ts = new List<Task> { store.SaveAsync(r.Message.Value), store.IndexAsync(r.Message.Value) };
while (ts.Count > 0) { var t = await Task.WhenAny(ts); ts.Remove(t); await t; }
            consumer.Commit(r);
        }
    }

}
