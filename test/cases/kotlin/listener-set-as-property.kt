// verdict: no-guarantee
// expect: failure-skips-record
import com.acme.store.Store
import org.apache.kafka.clients.consumer.ConsumerRecord
import org.springframework.context.annotation.Bean
import org.springframework.context.annotation.Configuration
import org.springframework.kafka.core.ConsumerFactory
import org.springframework.kafka.listener.ContainerProperties
import org.springframework.kafka.listener.KafkaMessageListenerContainer
import org.springframework.kafka.listener.MessageListener

class Billing(private val store: Store) : MessageListener<String, String> {
    override fun onMessage(record: ConsumerRecord<String, String>) {
        runCatching { store.save(record.value()) }
    }
}

@Configuration
class Containers {
    @Bean
    fun container(consumers: ConsumerFactory<String, String>, store: Store): KafkaMessageListenerContainer<String, String> {
        val properties = ContainerProperties("orders")
        properties.messageListener = Billing(store)
        return KafkaMessageListenerContainer(consumers, properties)
    }
}
