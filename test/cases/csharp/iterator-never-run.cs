// verdict: unknown
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "billing", EnableAutoCommit = false };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
consumer.Subscribe("orders");
while (true)
{
    var batch = new List<ConsumeResult<string, string>>();
    while (batch.Count < 500) batch.Add(consumer.Consume());
    SaveAll(batch);
    consumer.Commit();
}

static IEnumerable<int> SaveAll(List<ConsumeResult<string, string>> records)
{
    foreach (var record in records) yield return Ledger.Save(record.Message.Value);
}
