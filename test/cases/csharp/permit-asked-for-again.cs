// verdict: at-least-once
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "billing", EnableAutoCommit = false };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
consumer.Subscribe("orders");
var slots = new SemaphoreSlim(4);
while (true)
{
    var record = consumer.Consume();
    while (!await slots.WaitAsync(1000)) Console.WriteLine("busy");
    if (record.Message.Key != "ping") Ledger.Save(record.Message.Value);
    slots.Release();
    consumer.Commit(record);
}
