import io.micronaut.configuration.kafka.annotation.KafkaClient;
import io.micronaut.configuration.kafka.annotation.Topic;
import reactor.core.publisher.Mono;

@KafkaClient
interface Invoices {
    @Topic("invoices")
    Mono<String> send(String invoice);
}

record Billing(Invoices invoices) {
    public void bill(String order) {
        invoices.send(order);
    }
}
