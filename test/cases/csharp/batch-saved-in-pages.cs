// verdict: at-least-once
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "billing", EnableAutoCommit = false };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
consumer.Subscribe("orders");
while (true)
{
    var batch = new List<ConsumeResult<string, string>>();
    while (batch.Count < 500) batch.Add(consumer.Consume());
    for (var start = 0; start < 500; start += 100) Ledger.SaveAll(batch.Skip(start).Take(100));
    consumer.Commit();
}
