// expect: send-result-ignored@hint
// fixed
import org.springframework.kafka.core.KafkaTemplate;

@Service
class Receipts {
    @Autowired KafkaTemplate<String, String> template;

    void queue(String receipt) {
        template.send("receipts", receipt); // <- send-result-ignored
    }

    void report(String receipt) {
        template.send("receipts", receipt).whenComplete((sent, failure) -> log.error("lost", failure));
    }

    void listen(String receipt) {
        template.send("receipts", receipt).addCallback(sent -> {}, failure -> log.error("lost", failure));
    }
}
