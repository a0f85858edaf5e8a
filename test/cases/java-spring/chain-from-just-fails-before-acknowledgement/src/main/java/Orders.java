import org.springframework.kafka.annotation.*;
import org.springframework.kafka.support.Acknowledgment;
import reactor.core.publisher.Mono;

@Component
@RequiredArgsConstructor
class Orders {
    private final Ledger ledger;

    @KafkaListener(topics = "orders")
    void onOrder(String order, Acknowledgment ack) {
        try {
            Mono.just(order)
                .map(text -> text.trim())
                .doOnNext(text -> log.debug("booking"))
                .flatMap(ledger::book)
                .doOnError(failure -> log.error("not booked", failure))
                .block();
        } finally {
            ack.acknowledge();
        }
    }
}
