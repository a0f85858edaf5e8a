// verdict: at-least-once
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "billing", EnableAutoCommit = false };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
consumer.Subscribe("orders");
while (true)
{
    var batch = new List<ConsumeResult<string, string>>();
    while (batch.Count < 500) batch.Add(consumer.Consume());
    foreach (var sample in batch.Take(3)) Console.WriteLine(sample.Message.Key);
    foreach (var record in batch) Ledger.Save(record.Message.Value);
    consumer.Commit();
}
