// verdict: at-least-once
// clean
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "ledger", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
ConsumeResult<string, string>? previous = null;
var savingPrevious = Task.CompletedTask;
while (true)
{
    var record = consumer.Consume();
    var saving = Ledger.SaveAsync(record.Message.Value);
    if (previous != null)
    {
        await savingPrevious;
        consumer.Commit(previous);
    }
    previous = record;
    savingPrevious = saving;
}
