// verdict: at-least-once
// clean
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "ledger", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
using var consumer = new ConsumerBuilder<string, string>(config).Build();

while (true)
{
    var record = consumer.Consume();
    var rule = await Rules.GetAsync(record.Message.Key);
    if (rule.IsValid) await Ledger.SaveAsync(record.Message.Value);
    consumer.Commit(record);
}
