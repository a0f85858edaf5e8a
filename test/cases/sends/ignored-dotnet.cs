// expect: send-result-ignored@hint
// fixed
using Confluent.Kafka;

public class Receipts(IProducer<string, string> producer, ILogger logger)
{
    public async Task QueueAsync(Message<string, string> receipt)
    {
        producer.Produce("receipts", receipt); // <- send-result-ignored
        await Task.Yield();
    }

    public void Drop(Message<string, string> receipt)
    {
        _ = producer.ProduceAsync("receipts", receipt); // <- send-result-ignored
    }

    public Task Return(Message<string, string> receipt) => producer.ProduceAsync("receipts", receipt);

    public void Report(Message<string, string> receipt) =>
        producer.Produce("receipts", receipt, report => logger.LogInformation("{Error}", report.Error));

    public void Continue(Message<string, string> receipt) =>
        producer.ProduceAsync("receipts", receipt).ContinueWith(sent => logger.LogError(sent.Exception, "lost"));

    public Task All(List<Message<string, string>> receipts) =>
        Task.WhenAll(receipts.Select(async receipt => await producer.ProduceAsync("receipts", receipt)));

    public void Map(WebApplication app) =>
        app.MapPost("/", async (Message<string, string> receipt) => await producer.ProduceAsync("receipts", receipt));
}
