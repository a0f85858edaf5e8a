// expect: send-result-ignored@warning
// fixed
using Confluent.Kafka;

public class Receipts(IProducer<string, string> producer, ILogger logger)
{
    public async Task Each(List<Message<string, string>> receipts)
    {
        receipts.ForEach(async receipt => await producer.ProduceAsync("receipts", receipt)); // <- send-result-ignored
    }

    public async Task AtOnce(List<Message<string, string>> receipts)
    {
        Parallel.ForEach(receipts, async receipt =>
        {
            await producer.ProduceAsync("receipts", receipt); // <- send-result-ignored
        });
    }

    public void Measured(Message<string, string> receipt)
    {
        Measure(async () => await producer.ProduceAsync("receipts", receipt)); // <- send-result-ignored
    }

    private static void Measure(Action work)
    {
        work();
    }

    public void Caught(List<Message<string, string>> receipts)
    {
        receipts.ForEach(async receipt =>
        {
            try { await producer.ProduceAsync("receipts", receipt); }
            catch (Exception failure) { logger.LogError(failure, "lost"); }
        });
    }
}
