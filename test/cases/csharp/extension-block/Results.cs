// verdict: no-guarantee
// expect: failure-skips-record
using Confluent.Kafka;

public static class Results
{
    extension<TKey>(ConsumeResult<TKey, string> result)
    {
        public async Task SaveTo(IStore store)
        {
            try { await store.SaveAsync(result.Message.Value); } catch (Exception e) { Console.WriteLine(e); }
        }
    }
}
