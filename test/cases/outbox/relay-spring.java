// expect: outbox-not-confirmed@warning
// fixed
import org.springframework.kafka.core.KafkaTemplate;

@Component
class Relay {
    @Autowired OutboxRepository outbox;
    @Autowired KafkaTemplate<String, String> template;

    @Scheduled(fixedDelay = 500)
    void deleting() {
        var rows = outbox.findTop100ByOrderById();
        rows.forEach(row -> {
            template.send("orders", row.getKey(), row.getBody()); // <- outbox-not-confirmed
        });
        outbox.deleteAll(rows);
    }

    @Transactional
    public void marking() {
        for (OutboxRow row : outbox.findBySentFalse()) {
            template.send("orders", row.getKey(), row.getBody()); // <- outbox-not-confirmed
            row.setSent(true);
        }
    }

    @Transactional
    public void waiting() {
        for (OutboxRow row : outbox.findBySentFalse()) {
            outbox.delete(row);
            template.send("orders", row.getKey(), row.getBody()).join();
        }
    }

    void onCompletion() {
        for (OutboxRow row : outbox.findBySentFalse()) {
            template.send("orders", row.getBody()).whenComplete((sent, failure) -> {
                if (failure == null) outbox.delete(row);
            });
        }
    }
}
