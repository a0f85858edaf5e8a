// verdict: at-least-once
// clean
import com.acme.store.Store
import kotlinx.coroutines.delay
import org.apache.kafka.clients.consumer.KafkaConsumer
import java.time.Duration

fun newConsumer() = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "enable.auto.commit" to false, "auto.offset.reset" to "earliest"),
)

class Billing(private val store: Store) {
    private val consumer = newConsumer()

    suspend fun run() = consumer.use {
        consumer.subscribe(listOf("orders"))
        while (true) {
            val records = consumer.poll(Duration.ofSeconds(1))
            try {
                records.forEach { store.save(it.value()) }
                consumer.commitSync()
            } catch (e: Exception) {
                consumer.unsubscribe()
                delay(10.seconds)
                consumer.subscribe(listOf("orders"))
            }
        }
    }
}
