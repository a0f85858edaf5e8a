// expect: poison-pill-blocks@warning
// fixed
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
class Gates {
    @Autowired GateStore store;

    @KafkaListener(topics = "gates", groupId = "gates")
    void onGate(Gate gate) {
        store.upsert(gate);
    }
}
