// expect: outbox-not-confirmed@warning
using Confluent.Kafka;

public class Relay(IOutboxRepository outbox, IProducer<Null, string> producer, ILogger logger)
{
    public async Task MarkFirstAsync()
    {
        foreach (var row in await outbox.GetUnsentAsync())
        {
            await outbox.MarkSentAsync(row.Id); // <- outbox-not-confirmed
            await producer.ProduceAsync("orders", new Message<Null, string> { Value = row.Body });
        }
    }

    public async Task SwallowAsync()
    {
        foreach (var row in await outbox.GetUnsentAsync())
        {
            try
            {
                await producer.ProduceAsync("orders", new Message<Null, string> { Value = row.Body }); // <- outbox-not-confirmed
            }
            catch (Exception failure)
            {
                logger.LogError(failure, "Not sent");
            }
            await outbox.DeleteAsync(row.Id);
        }
    }

    public async Task FlushAsync()
    {
        var rows = await outbox.GetUnsentAsync();
        foreach (var row in rows)
            producer.Produce("orders", new Message<Null, string> { Value = row.Body }); // <- outbox-not-confirmed
        producer.Flush();
        await outbox.DeleteAsync(rows.Select(row => row.Id).ToList());
    }
}
