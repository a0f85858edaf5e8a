// verdict: at-least-once
// expect: commit-off-by-one
using Confluent.Kafka;

public static class ResultExtensions
{
    extension(ConsumeResult<string, string> result)
    {
        public TopicPartitionOffset Checkpoint => new TopicPartitionOffset(result.TopicPartition, result.Offset);
    }
}

public class Worker(IStore store)
{
    public void Run()
    {
        var config = new ConsumerConfig { GroupId = "g", AutoOffsetReset = AutoOffsetReset.Earliest, EnableAutoCommit = false };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (true)
        {
            var result = consumer.Consume();
            store.Save(result.Message.Value);
            consumer.Commit(new[] { result.Checkpoint });
        }
    }
}
