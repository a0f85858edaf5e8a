// verdict: no-guarantee
// expect: failure-skips-record
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "ledger", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
using var consumer = new ConsumerBuilder<string, string>(config).Build();

while (true)
{
    var record = consumer.Consume();
    var response = await Search.IndexAsync(record.Message.Value);
    if (!response.IsValid) Console.WriteLine("not indexed");
    consumer.Commit(record);
}
