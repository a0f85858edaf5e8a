// verdict: at-most-once
// expect: unawaited-handler
// forbid: null-record-field
import com.acme.store.Store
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
            for (record in records) batch += record.value()
            consumer.commitSync()
            if (batch.size >= 100) {
                store.saveAll(batch.toList())
                batch.clear()
            }
        }
    }

    private val batch = mutableListOf<String>()
}
