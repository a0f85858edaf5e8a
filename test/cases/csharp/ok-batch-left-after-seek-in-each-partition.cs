// verdict: at-least-once
// clean
using System.Threading.Channels;
using System.Threading.Tasks.Dataflow;
using Confluent.Kafka;

public class Billing(Acme.IStore store)
{
    public async Task RunAsync(CancellationToken token)
    {
        var config = new ConsumerConfig { GroupId = "billing", AutoOffsetReset = AutoOffsetReset.Earliest, EnableAutoCommit = false };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");

        while (!token.IsCancellationRequested)
        {
            var batch = new List<ConsumeResult<string, string>>();
            for (var i = 0; i < 100; i++) batch.Add(consumer.Consume(token));
            foreach (var record in batch)
            {
                try { await store.SaveAsync(record.Message.Value); consumer.Commit(record); }
                catch (Exception)
                {
                    foreach (var partition in batch.GroupBy(each => each.TopicPartition))
                        consumer.Seek(partition.First().TopicPartitionOffset);
                    break;
                }
            }
        }
    }
}
