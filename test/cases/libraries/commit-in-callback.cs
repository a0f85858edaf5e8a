// expect: commit-off-by-one
// fixed
using Confluent.Kafka;

public sealed record Delivery(string Body, Action Ack);

public sealed class Transport(IConsumer<string, string> consumer)
{
    public event Func<Delivery, Task> Received;

    public async Task ListenAsync(CancellationToken stop)
    {
        while (true)
        {
            var result = consumer.Consume(stop);
            await Received(new Delivery(result.Message.Value, () => consumer.Commit(new[] { result.TopicPartitionOffset })));
        }
    }
}
