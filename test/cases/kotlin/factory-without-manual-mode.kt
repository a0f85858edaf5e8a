// expect: ack-mode-mismatch
// fixed
import com.acme.store.Store
import org.springframework.context.annotation.Bean
import org.springframework.context.annotation.Configuration
import org.springframework.kafka.annotation.KafkaListener
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory
import org.springframework.kafka.core.ConsumerFactory
import org.springframework.kafka.support.Acknowledgment
import org.springframework.stereotype.Component

@Component
class Billing(private val store: Store) {
    @KafkaListener(topics = ["\${billing.topic:orders}"], groupId = "billing")
    fun onOrder(order: String, ack: Acknowledgment) {
        store.save(order)
        ack.acknowledge()
    }
}

@Configuration
class Containers {
    @Bean
    fun kafkaListenerContainerFactory(consumers: ConsumerFactory<String, String>) =
        ConcurrentKafkaListenerContainerFactory<String, String>().apply {
            consumerFactory = consumers
        }
}
