// verdict: no-guarantee
// expect: failure-skips-record
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "index", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
while (true)
{
    var record = consumer.Consume();
    var request = new Upload();
    request.Lines.Add(record.Message.Value);
    try { await Search.PostAsync(request); }
    catch (Exception) { Console.WriteLine("failed"); }
    consumer.Commit(record);
}

class Upload { public List<string> Lines { get; } = new(); }
