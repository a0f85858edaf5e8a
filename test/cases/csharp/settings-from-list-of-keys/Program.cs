// verdict: at-least-once
// expect: implicit-offset-reset
using Confluent.Kafka;

string[] keys = ["bootstrap.servers", "group.id", "enable.auto.commit"];
var pairs = keys
    .Select(key => Read(key))
    .Where(found => found != null)
    .Select(found => new KeyValuePair<string, string>(found.Item1, found.Item2))
    .ToList();
pairs.Add(new KeyValuePair<string, string>("client.id", "ledger"));

using var consumer = new ConsumerBuilder<string, string>(pairs).Build();
consumer.Subscribe("payments");
while (true)
{
    var record = consumer.Consume();
    await Ledger.SaveAsync(record.Message.Value);
    consumer.Commit(record);
}

static Tuple<string, string>? Read(string key)
{
    var value = Environment.GetEnvironmentVariable(string.Join("_", "LEDGER", key.ToUpper().Replace('.', '_')));
    return string.IsNullOrEmpty(value) ? null : Tuple.Create(key, value);
}
