// verdict: at-least-once
// clean
using Confluent.Kafka;

public class Worker(HttpClient http)
{
    public async Task RunAsync(CancellationToken token)
    {
        var config = new ConsumerConfig { GroupId = "orders", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (!token.IsCancellationRequested)
        {
            var record = consumer.Consume(token);
            var response = await http.PostAsync("/orders", new StringContent(record.Message.Value));
            if (!response.IsSuccessStatusCode) Console.WriteLine(response.StatusCode);
            response.EnsureSuccessStatusCode();
            consumer.Commit(record);
        }
    }
}
