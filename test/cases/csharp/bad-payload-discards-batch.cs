// verdict: no-guarantee
// expect: failure-skips-record
using System;
using System.Collections.Generic;
using System.Text.Json;
using System.Threading;
using System.Threading.Tasks;
using Confluent.Kafka;

namespace Tolls.Passages;

public sealed record Passage(string Gantry);

public sealed class PassageLoader(Func<List<Passage>, Task> saveAll)
{
    public async Task RunAsync(CancellationToken ct)
    {
        var config = new ConsumerConfig
        {
            GroupId = "passage-loader",
            AutoOffsetReset = AutoOffsetReset.Earliest,
            EnableAutoCommit = false,
        };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("gantry-passages");
        while (!ct.IsCancellationRequested)
        {
            try
            {
                var batch = new List<Passage>();
                while (batch.Count < 250)
                {
                    batch.Add(JsonSerializer.Deserialize<Passage>(consumer.Consume(ct).Message.Value)!);
                }
                await saveAll(batch);
                consumer.Commit();
            }
            catch (JsonException error)
            {
                Console.WriteLine(error.Message);
            }
        }
        consumer.Close();
    }
}
