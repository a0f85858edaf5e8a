using Confluent.Kafka;

public class KafkaReader(ConsumerConfig config, ILedger ledger) : BackgroundService
{
    protected override async Task ExecuteAsync(CancellationToken stop)
    {
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (!stop.IsCancellationRequested)
        {
            var order = consumer.Consume(stop);
            await ledger.SaveAsync(order.Message.Value);
            consumer.Commit(order);
        }
    }
}
