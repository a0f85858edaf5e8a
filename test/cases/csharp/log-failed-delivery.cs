// expect: send-result-ignored@hint
// fixed
using Confluent.Kafka;

public class Audit(IProducer<string, string> producer, ILogger<Audit> logger)
{
    public void Record(string note)
    {
        producer.Produce("audit", new Message<string, string>
        {
            Value = note
        });
        producer.Flush();
    }

    public void Refuse(string note) => logger.LogError("Refused {Note}", note);
}
