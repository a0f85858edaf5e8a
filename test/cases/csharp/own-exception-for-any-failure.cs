// verdict: no-guarantee
// expect: failure-skips-record
using Confluent.Kafka;

class BookedTwice : Exception { }

class Worker(ILedger ledger)
{
    public async Task Run(CancellationToken stop)
    {
        var config = new ConsumerConfig { GroupId = "bookings", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("bookings");
        while (!stop.IsCancellationRequested)
        {
            var result = consumer.Consume(stop);
            try
            {
                await Book(result.Message.Value);
            }
            catch (BookedTwice)
            {
                Console.WriteLine("Booked before");
            }
            consumer.Commit(result);
        }
    }

    async Task Book(string booking)
    {
        try { await ledger.SaveAsync(booking); }
        catch (Exception) { throw new BookedTwice(); }
    }
}
