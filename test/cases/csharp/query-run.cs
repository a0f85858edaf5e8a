// verdict: at-least-once
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "billing", EnableAutoCommit = false };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
consumer.Subscribe("orders");
while (true)
{
    var batch = new List<ConsumeResult<string, string>>();
    while (batch.Count < 500) batch.Add(consumer.Consume());
    var saved = batch.Select(record => Ledger.Save(record.Message.Value));
    Console.WriteLine(saved.ToList().Count);
    consumer.Commit();
}
