// verdict: at-least-once
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "billing", EnableAutoCommit = false };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
consumer.Subscribe("orders");
var slots = new SemaphoreSlim(4);
while (true)
{
    var record = consumer.Consume();
    if (!await slots.WaitAsync(1000)) throw new TimeoutException();
    try { Ledger.Save(record.Message.Value); }
    finally { slots.Release(); }
    consumer.Commit(record);
}
