// verdict: at-least-once
// forbid: failure-skips-record
using Confluent.Kafka;

var config = new ConsumerConfig { GroupId = "billing", EnableAutoCommit = false };
using var consumer = new ConsumerBuilder<string, string>(config).Build();
consumer.Subscribe("orders");
while (true)
{
    var record = consumer.Consume();
    while (true)
    {
        try
        {
            if (record.Message.Value != null && !await TrySaveAsync(record)) throw new InvalidOperationException("not saved");
            break;
        }
        catch (Exception)
        {
            await Task.Delay(1000);
        }
    }
    consumer.Commit(record);
}

static async Task<bool> TrySaveAsync(ConsumeResult<string, string> record)
{
    try
    {
        await Ledger.SaveAsync(record.Message.Value);
        return true;
    }
    catch (Exception)
    {
        return false;
    }
}
