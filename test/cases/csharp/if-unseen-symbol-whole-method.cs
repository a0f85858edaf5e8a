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
            await Handle(r);
            consumer.Commit(r);
        }
    }
#if STRICT
async Task Handle(ConsumeResult<string,string> r) { await store.SaveAsync(r.Message.Value); }
#else
async Task Handle(ConsumeResult<string,string> r) { try { await store.SaveAsync(r.Message.Value); } catch (Exception e) { Console.WriteLine(e); } }
#endif

}
