// verdict: at-least-once
using Confluent.Kafka;
using Nito.AsyncEx;

var config = new ConsumerConfig { GroupId = "billing", EnableAutoCommit = false };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
while (true)
{
    var record = consumer.Consume();
    var saved = new AsyncManualResetEvent();
    _ = Task.Run(async () =>
    {
        await Ledger.SaveAsync(record.Message.Value);
        saved.Set();
    });
    await saved.WaitAsync();
    consumer.Commit(record);
}
