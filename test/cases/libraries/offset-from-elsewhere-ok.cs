// clean
using Confluent.Kafka;

public sealed class Checkpoints(IConsumer<string, string> consumer)
{
    public void Restore(TopicPartition partition, Checkpoint saved) =>
        consumer.Commit(new[] { new TopicPartitionOffset(partition, saved.Offset) });
}
