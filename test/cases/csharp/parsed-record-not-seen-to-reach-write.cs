// verdict: unknown
// clean
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "ledger", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
using var consumer = new ConsumerBuilder<string, string>(config).Build();

while (true)
{
    var record = consumer.Consume();
    var row = Mapper.Create();
    Ambient.Current = JsonDocument.Parse(record.Message.Value);
    await Ledger.InsertAsync(row);
    consumer.Commit(record);
}
