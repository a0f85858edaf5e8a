// verdict: at-least-once
// clean
using Confluent.Kafka;

public static class ConfigExtensions
{
    extension(ConsumerConfig config)
    {
        public bool CommitsByHand { set { config.EnableAutoCommit = !value; } }
    }
}

public class Worker(IStore store)
{
    public void Run()
    {
        var config = new ConsumerConfig { GroupId = "g", AutoOffsetReset = AutoOffsetReset.Earliest };
        config.CommitsByHand = true;
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (true)
        {
            var result = consumer.Consume();
            store.Save(result.Message.Value);
            consumer.Commit(result);
        }
    }
}
