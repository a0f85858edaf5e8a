// verdict: at-least-once
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "billing", EnableAutoCommit = false };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
consumer.Subscribe("orders");
var slots = new SemaphoreSlim(4);
while (true)
{
    if (!await slots.WaitAsync(1000)) continue;
    var record = consumer.Consume();
    if (record.Message.Key != "ping")
    {
        Ledger.Save(record.Message.Value);
        consumer.Commit(record);
    }
    slots.Release();
}
