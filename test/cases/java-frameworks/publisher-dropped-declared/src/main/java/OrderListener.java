import org.springframework.data.repository.reactive.ReactiveCrudRepository;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

interface Orders extends ReactiveCrudRepository<Order, String> {
    Mono<Void> markPaid(String id);
}

@Component
class OrderListener {
    private final Orders orders;

    OrderListener(Orders orders) {
        this.orders = orders;
    }

    @KafkaListener(topics = "orders", groupId = "billing")
    void on(Order order) {
        orders.markPaid(order.id());
    }
}
