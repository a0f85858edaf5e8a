// forbid: null-record-field
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.core.KafkaTemplate;

@Component
class Gates {
    @Autowired GateStore store;
    @Autowired KafkaTemplate<String, Gate> template;

    public void announce(Gate gate) {
        template.send("gates", gate).join();
    }

    @KafkaListener(topics = "gates", groupId = "gates", properties = "auto.offset.reset=earliest")
    void onGate(Gate gate) {
        store.upsert(gate.key().trim(), gate);
    }

    private String regionOf(String key) {
        return key.substring(0, 2);
    }
}
