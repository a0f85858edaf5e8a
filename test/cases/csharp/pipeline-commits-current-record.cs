// verdict: at-most-once
// expect: unawaited-handler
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
        consumer.Commit(record);
    }
    previous = record;
    savingPrevious = saving;
}
