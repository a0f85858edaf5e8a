// verdict: no-guarantee
// expect: abort-without-rewind
// fixed: effectively-once
using Confluent.Kafka;

public static class Redactor
{
    public static async Task RunAsync(CancellationToken token)
    {
        var timeout = TimeSpan.FromSeconds(20);
        using var consumer = new ConsumerBuilder<string, string>(new ConsumerConfig { GroupId = "redactor", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest }).Build();
        using var producer = new ProducerBuilder<string, string>(new ProducerConfig { TransactionalId = "redactor-1" }).Build();
        producer.InitTransactions(timeout);
        consumer.Subscribe("posts");
        while (!token.IsCancellationRequested)
        {
            var post = consumer.Consume(token); // <- no-guarantee
            producer.BeginTransaction();
            await producer.ProduceAsync("posts.public", new Message<string, string> { Key = post.Message.Key, Value = post.Message.Value });
            producer.SendOffsetsToTransaction(new[] { new TopicPartitionOffset(post.TopicPartition, post.Offset + 1) }, consumer.ConsumerGroupMetadata, timeout);
            try
            {
                producer.CommitTransaction();
            }
            catch (KafkaTxnRequiresAbortException)
            {
                producer.AbortTransaction(); // <- abort-without-rewind
            }
        }
    }
}
