using Confluent.Kafka;

var builder = Host.CreateApplicationBuilder(args);
switch (builder.Configuration["Transport"])
{
    case "Memory":
        builder.Services.AddHostedService<MemoryReader>();
        break;
    case "Kafka":
        UseKafka();
        break;
}
builder.Build().Run();

void UseKafka()
{
    var config = new ConsumerConfig();
    builder.Configuration.GetSection("Reader").Bind(config);
    builder.Services.AddSingleton(config);
    builder.Services.AddHostedService<KafkaReader>();
}
