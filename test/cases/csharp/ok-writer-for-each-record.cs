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
            var record = consumer.Consume(token);
            using (var writer = new StreamWriter("orders.log", true))
                writer.WriteLine(record.Message.Value);
            consumer.Commit(record);
        }
    }
}
