// forbid: publish-before-db-commit
import org.springframework.kafka.core.KafkaTemplate;

@Service
class Checkout {
    @Autowired OrderRepository orders;
    @Autowired KafkaTemplate<String, String> template;

    @Transactional
    public void place(Order order) {
        orders.save(order);
        template.send("orders", order.id(), order.body());
    }
}
