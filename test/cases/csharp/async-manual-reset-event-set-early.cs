// verdict: at-most-once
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
        saved.Set();
        await Ledger.SaveAsync(record.Message.Value);
    });
    await saved.WaitAsync();
    consumer.Commit(record);
}
