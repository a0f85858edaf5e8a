// verdict: no-guarantee
using System;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;
using Confluent.Kafka;

public class Pager(Acme.PagerClient pager)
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
                await pager.SendAsync(page.Message.Value);
                consumer.Commit(page);
            }
            catch (OperationCanceledException e) // expect: failure-skips-record
            {
                Console.WriteLine(e is TaskCanceledException ? "Timed out" : "Stopping");
            }
        }
    }
}
