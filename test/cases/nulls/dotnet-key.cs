// expect: null-record-field@hint
// fixed
using Confluent.Kafka;

public class Gates(IGateStore store, IProducer<string, string> producer)
{
    public Task RemoveAsync(string id) => producer.ProduceAsync("gates", new Message<string, string> { Key = id, Value = null });

    public void Follow(CancellationToken stop)
    {
        var config = new ConsumerConfig { GroupId = "gates", AutoOffsetReset = AutoOffsetReset.Earliest, EnableAutoCommit = false };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("gates");
        while (true)
        {
            var result = consumer.Consume(stop);
            store.Upsert(result.Message.Key.Trim(), result.Message.Value);
            consumer.Commit(result);
        }
    }
}
