// verdict: no-guarantee
// expect: close-commits-unprocessed
// fixed: at-least-once
import com.acme.store.Store
import org.apache.kafka.clients.consumer.ConsumerConfig
import org.apache.kafka.clients.consumer.KafkaConsumer
import java.time.Duration
import java.util.Properties

fun consume(store: Store) {
    val settings = Properties().apply {
        put(ConsumerConfig.GROUP_ID_CONFIG, "billing")
        put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest")
    }
    KafkaConsumer<String, String>(settings).use { consumer ->
        consumer.subscribe(listOf("orders"))
        while (true) {
            consumer.poll(Duration.ofSeconds(1)).forEach { store.save(it.value()) }
        }
    }
}
