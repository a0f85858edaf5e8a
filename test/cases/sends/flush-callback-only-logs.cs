// verdict: no-guarantee
// expect: failure-skips-record
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "depot", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
using var producer = new ProducerBuilder<string, string>(new ProducerConfig { EnableIdempotence = true }).Build();
consumer.Subscribe("parcels");
while (true)
{
    var record = consumer.Consume();
    producer.Produce("copies", record.Message, report =>
    {
        if (report.Error.IsError) Console.WriteLine($"not delivered: {report.Error.Reason}");
    });
    producer.Flush();
    consumer.Commit(record);
}
