// verdict: at-least-once
// clean
using Confluent.Kafka;
class Reader(IStore store) {
  public void Start() { _ = Task.Run(() => Run()); }
  void Run() {
    using var consumer = new ConsumerBuilder<string, string>(new ConsumerConfig { GroupId = "g", AutoOffsetReset = AutoOffsetReset.Earliest, EnableAutoCommit = false }).Build();
    consumer.Subscribe("orders");
    try { while (true) { var record = consumer.Consume(); store.Save(record.Message.Value); consumer.Commit(record); } }
    finally { consumer.Close(); }
  }
}
class Host(IStore orders, IStore audits) {
  public void Begin() {
    var readers = new List<Reader> { new Reader(orders), new Reader(audits) };
    foreach (var reader in readers) reader.Start();
  }
}
