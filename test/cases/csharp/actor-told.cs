// verdict: at-most-once
// expect: unawaited-handler
using Confluent.Kafka;

public class Worker(IActorRef ledger)
{
    public async Task RunAsync(CancellationToken token)
    {
        var config = new ConsumerConfig { GroupId = "billing", AutoOffsetReset = AutoOffsetReset.Earliest, EnableAutoCommit = false };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("payments");
        while (!token.IsCancellationRequested)
        {
            var result = consumer.Consume(token); // <- at-most-once
            ledger.Tell(result.Message.Value); // <- unawaited-handler
            consumer.Commit(result);
        }
    }
}
