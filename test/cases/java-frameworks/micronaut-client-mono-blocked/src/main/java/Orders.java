import io.micronaut.configuration.kafka.annotation.ErrorStrategy;
import io.micronaut.configuration.kafka.annotation.ErrorStrategyValue;
import io.micronaut.configuration.kafka.annotation.KafkaClient;
import io.micronaut.configuration.kafka.annotation.KafkaListener;
import io.micronaut.configuration.kafka.annotation.OffsetReset;
import io.micronaut.configuration.kafka.annotation.Topic;
import reactor.core.publisher.Mono;

@KafkaClient
interface Invoices {
    @Topic("invoices")
    Mono<String> send(String invoice);
}

@KafkaListener(offsetReset = OffsetReset.EARLIEST, errorStrategy = @ErrorStrategy(value = ErrorStrategyValue.RETRY_ON_ERROR, retryCount = 3))
record Orders(Invoices invoices) {
    @Topic("orders")
    void bill(String order) {
        invoices.send(order).block();
    }
}
