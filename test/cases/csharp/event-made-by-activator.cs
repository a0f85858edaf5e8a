// verdict: no-guarantee
// expect: failure-skips-record
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "ledger", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
using var consumer = new ConsumerBuilder<string, string>(config).Build();

while (true)
{
    var record = consumer.Consume();
    dynamic payment = Activator.CreateInstance(typeof(Payment), record.Message.Value);
    try { await Ledger.PutAsync(payment); }
    catch (Exception) { Console.WriteLine("failed"); }
    consumer.Commit(record);
}

class Payment(string body);
