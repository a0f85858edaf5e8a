// expect: failure-skips-record
// fixed: at-least-once
using System;
using System.Threading;
using System.Threading.Tasks;
using Confluent.Kafka;

public class Worker : BackgroundService
{
    private readonly IConsumer<Ignore, string> _consumer;
    private readonly IStore _store;

    public Worker(IConfiguration configuration, IStore store)
    {
        var config = new ConsumerConfig { BootstrapServers = configuration["Servers"], GroupId = "g", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        _consumer = new ConsumerBuilder<Ignore, string>(config).Build();
        _store = store;
    }

    protected override async Task ExecuteAsync(CancellationToken ct)
    {
        _consumer.Subscribe("orders");
        while (!ct.IsCancellationRequested)
        {
            try
            {
                var result = _consumer.Consume(ct);
                var order = JsonSerializer.Deserialize<Order>(result.Message.Value);
                await _store.SaveAsync(order);
                _consumer.Commit(result);
            }
            catch (Exception ex)
            {
                Console.WriteLine(ex);
            }
        }
    }

    public override void Dispose()
    {
        _consumer.Close();
        _consumer.Dispose();
    }
}
