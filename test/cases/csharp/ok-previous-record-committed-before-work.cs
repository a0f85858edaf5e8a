// verdict: at-least-once
// clean
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "ledger", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
ConsumeResult<string, string>? previous = null;
while (true)
{
    var record = consumer.Consume();
    if (previous != null) consumer.Commit(previous);
    await Ledger.SaveAsync(record.Message.Value);
    previous = record;
}
