// verdict: at-least-once
// clean
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "index", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
while (true)
{
    var record = consumer.Consume();
    var request = new Upload();
    request.Lines.Add(record.Message.Value);
    await Search.PostAsync(request);
    consumer.Commit(record);
}

class Upload { public List<string> Lines { get; } = new(); }
