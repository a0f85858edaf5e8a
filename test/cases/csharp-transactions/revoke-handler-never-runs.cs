// expect: missing-abort
using Confluent.Kafka;

public class Job(string instance)
{
    public void Run(CancellationToken token)
    {
        var producer = new ProducerBuilder<string, string>(new ProducerConfig { TransactionalId = $"pricing-{instance}" }).Build();
        producer.InitTransactions(TimeSpan.FromSeconds(30));
        var reading = new ConsumerConfig { GroupId = "pricing", AutoOffsetReset = AutoOffsetReset.Earliest, EnableAutoCommit = false };
        using var consumer = new ConsumerBuilder<string, string>(reading)
            .SetPartitionsRevokedHandler((_, partitions) => { producer.AbortTransaction(); })
            .Build();
        consumer.Subscribe("orders");
        while (!token.IsCancellationRequested)
        {
            var record = consumer.Consume(token);
            producer.BeginTransaction();
            try
            {
                producer.Produce("priced", record.Message);
                producer.SendOffsetsToTransaction([new TopicPartitionOffset(record.TopicPartition, record.Offset + 1)], consumer.ConsumerGroupMetadata, TimeSpan.FromSeconds(30));
                producer.CommitTransaction();
            }
            catch (Exception)
            {
                break;
            }
        }
    }
}
