// expect: failure-skips-record
using Confluent.Kafka;

public sealed class Channel(IConsumer<string, string> consumer, ILogger logger)
{
    public ConsumeResult<string, string> Receive(CancellationToken stop) => consumer.Consume(stop);

    public void Ack(ConsumeResult<string, string> result) =>
        consumer.Commit(new[] { new TopicPartitionOffset(result.TopicPartition, result.Offset + 1) });

    public Task NackAsync(ConsumeResult<string, string> result)
    {
        logger.LogWarning("Refused {Offset}", result.Offset);
        return Task.CompletedTask;
    }
}
