import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Component;

@Component
public class Worker {
    Store store;
    KafkaTemplate<String, String> template;
    @org.springframework.beans.factory.annotation.Autowired Ledger ledger;

    @KafkaListener(topics = "orders", groupId = "g")
    public void on(String v) {
        try {
            store.save(v);
        } catch (Exception e) {
            log.error("failed", e);
        }
    }
}
