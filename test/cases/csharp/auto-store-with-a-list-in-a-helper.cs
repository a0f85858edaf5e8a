// verdict: no-guarantee
// expect: auto-offset-store
// fixed: at-least-once
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "depot", AutoOffsetReset = AutoOffsetReset.Earliest };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
consumer.Subscribe("parcels");
while (true)
{
    var record = consumer.Consume();
    await SaveLinesAsync(record.Message.Value);
}

static async Task SaveLinesAsync(string parcel)
{
    var lines = new List<string>();
    foreach (var line in parcel.Split(';')) lines.Add(line.Trim());
    await Store.SaveAsync(lines);
}
