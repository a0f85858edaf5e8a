// verdict: unknown
// expect: mode-mismatch@warning
using Acme.Resilience;
using Confluent.Kafka;

public class DeclarationConsumer(IDeclarationStore store)
{
    public async Task RunAsync(CancellationToken token)
    {
        var config = new ConsumerConfig { GroupId = "declarations", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<Ignore, string>(config).Build();
        consumer.Subscribe("declarations");

        // oncewise: at-least-once
        while (!token.IsCancellationRequested)
        {
            var declaration = consumer.Consume(token);
            await Retry.RunAsync(() => store.SaveAsync(declaration.Message.Value));
            consumer.Commit(declaration);
        }
    }
}
