// verdict: at-least-once
using System;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;
using Confluent.Kafka;

public class Pager(HttpClient http)
{
    public async Task Run(CancellationToken stop)
    {
        using var consumer = new ConsumerBuilder<string, string>(new ConsumerConfig
        {
            BootstrapServers = "broker:9092", GroupId = "pager", AutoOffsetReset = AutoOffsetReset.Earliest,
            EnableAutoCommit = false,
        }).Build();
        consumer.Subscribe("pages");
        while (!stop.IsCancellationRequested)
        {
            try
            {
                var page = consumer.Consume(stop);
                await http.PutAsync("/pages", new StringContent(page.Message.Value), stop);
                consumer.Commit(page);
            }
            catch (OperationCanceledException) when (stop.IsCancellationRequested)
            {
                Console.WriteLine("Stopping");
            }
        }
    }
}
