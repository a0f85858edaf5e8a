// verdict: unknown
// clean
using KafkaFlow;

public class OrderHandler(IStore store) : IMessageHandler<Order>
{
    public Task Handle(IMessageContext context, Order order) => store.SaveAsync(order);
}
