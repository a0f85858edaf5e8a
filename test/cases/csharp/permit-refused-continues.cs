// verdict: no-guarantee
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "billing", EnableAutoCommit = false };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
consumer.Subscribe("orders");
var slots = new SemaphoreSlim(4);
while (true)
{
    var record = consumer.Consume();
    var entered = slots.Wait(0);
    if (!entered) continue;
    try { Ledger.Save(record.Message.Value); }
    finally { slots.Release(); }
    consumer.Commit(record);
}
