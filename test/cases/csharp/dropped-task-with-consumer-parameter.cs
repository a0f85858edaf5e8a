// expect: unawaited-handler
// fixed
using Confluent.Kafka;
public class Worker(IStore store)
{
    public void Run(IConsumer<string, string> consumer, CancellationToken ct)
    {
        while (!ct.IsCancellationRequested)
        {
            var r = consumer.Consume(ct);
            _ = Handle(consumer, r);

        }
    }
    async Task Handle(IConsumer<string,string> c, ConsumeResult<string,string> r) { await store.SaveAsync(r.Message.Value); c.Commit(r); }
}
