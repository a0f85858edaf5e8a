// verdict: at-most-once
using System; using System.Linq; using System.Threading; using System.Threading.Tasks; using System.Collections.Generic; using Confluent.Kafka; using Acme.Outside;
public class Worker {
  private readonly IStore _store; private readonly IInventory _inventory; private readonly IScheduler _jobs; private readonly SynchronizationContext _context; 
  public Worker(IStore store, IInventory inventory, IScheduler jobs, SynchronizationContext context) { _store = store; _inventory = inventory; _jobs = jobs; _context = context;  }
  public async Task Run(CancellationToken ct) {
    var config = new ConsumerConfig { GroupId = "g", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
    using var consumer = new ConsumerBuilder<string, string>(config).Build();
    consumer.Subscribe("orders");
    try { while (!ct.IsCancellationRequested) {
      var r = consumer.Consume(ct);
      _context.Post(_ => _store.Save(r.Message.Value), null); consumer.Commit(r);
    } } finally { consumer.Close(); }
  }
  
}

