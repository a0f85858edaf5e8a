// forbid: send-result-ignored
using Confluent.Kafka;

public class Clicks
{
    private readonly IProducer<Null, string> _producer =
        new ProducerBuilder<Null, string>(new ProducerConfig { Acks = Acks.None, MessageSendMaxRetries = 0 }).Build();

    public void Note(string click) => _producer.Produce("clicks", new Message<Null, string> { Value = click });
}
