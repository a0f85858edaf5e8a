// verdict: unknown
// clean
using Confluent.Kafka;

public class Worker(IDevices devices)
{
    public void Run(CancellationToken token)
    {
        var config = new ConsumerConfig { GroupId = "devices", AutoOffsetReset = AutoOffsetReset.Earliest, EnableAutoCommit = false };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("registrations");
        while (!token.IsCancellationRequested)
        {
            var result = consumer.Consume(token);
            var device = result.Message.Value;
            devices.Save(device);
            var timer = new Timer(_ => devices.Ping(device), null, 5000, 5000);
            consumer.Commit(result);
        }
    }
}
