// expect: publish-before-db-commit@warning
// fixed
import org.springframework.kafka.core.KafkaTemplate;

@Service
class Checkout {
    @Autowired OrderRepository orders;
    @Autowired TransactionTemplate transactions;
    @Autowired ApplicationEventPublisher events;
    @Autowired KafkaTemplate<String, String> template;

    @Transactional
    public void place(Order order) {
        orders.save(order);
        template.send("orders", order.id(), order.body()).join(); // <- publish-before-db-commit
    }

    public void placeInTemplate(Order order) {
        transactions.execute(status -> {
            orders.save(order);
            template.send("orders", order.id(), order.body()).join(); // <- publish-before-db-commit
            return null;
        });
        template.send("audit", order.id(), order.body()).join();
    }

    @Transactional
    public void placeByEvent(Order order) {
        orders.save(order);
        events.publishEvent(new Placed(order));
    }

    @TransactionalEventListener
    public void announce(Placed placed) {
        template.send("orders", placed.order().body()).join();
    }

    @Transactional(readOnly = true)
    public void repeat(String id) {
        template.send("orders", id, orders.findById(id).body()).join();
    }

    public void placeAlone(Order order) {
        orders.save(order);
        template.send("orders", order.id(), order.body()).join();
    }
}

record Placed(Order order) {}
