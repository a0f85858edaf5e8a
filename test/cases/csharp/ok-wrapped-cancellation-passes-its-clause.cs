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
            try
            {
                try { await store.SaveAsync(record.Message.Value, token); }
                catch (Exception error) { throw new InvalidOperationException("not saved", error); }
            }
            catch (OperationCanceledException) { Console.WriteLine("stopping"); }
            consumer.Commit(record);
        }
    }
}
