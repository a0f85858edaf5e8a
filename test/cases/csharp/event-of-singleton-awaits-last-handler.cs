// verdict: at-most-once
// expect: unawaited-handler
using Confluent.Kafka;

var builder = Host.CreateApplicationBuilder(args);
builder.Services.AddSingleton<Feed>();
builder.Services.AddHostedService<Worker>();
builder.Services.AddSingleton<Mailer>();
builder.Build().Run();

class Feed
{
    public event Func<string, Task> Received;
    public Task RaiseAsync(string value) => Received(value);
}

class Mailer(Feed feed, IMail mail)
{
    public void Listen() => feed.Received += SendAsync;
    async Task SendAsync(string value) => await mail.SendAsync(value);
}

class Worker(Feed feed, Mailer mailer, ILedger ledger) : BackgroundService
{
    async Task SaveAsync(string value) => await ledger.SaveAsync(value);

    protected override async Task ExecuteAsync(CancellationToken stop)
    {
        feed.Received += SaveAsync;
        mailer.Listen();
        var config = new ConsumerConfig { GroupId = "ledger", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        while (true)
        {
            var record = consumer.Consume(stop);
            await feed.RaiseAsync(record.Message.Value);
            consumer.Commit(record);
        }
    }
}
