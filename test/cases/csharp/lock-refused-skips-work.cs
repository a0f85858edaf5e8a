// verdict: no-guarantee
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "billing", EnableAutoCommit = false };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
consumer.Subscribe("orders");
var gate = new object();
while (true)
{
    var record = consumer.Consume();
    if (Monitor.TryEnter(gate))
    {
        try { Ledger.Save(record.Message.Value); }
        finally { Monitor.Exit(gate); }
    }
    consumer.Commit(record);
}
