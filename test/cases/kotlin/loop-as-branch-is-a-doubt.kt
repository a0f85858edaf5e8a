// verdict: unknown
import com.acme.store.Store
import org.apache.kafka.clients.consumer.KafkaConsumer
import java.time.Duration

fun newConsumer() = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "enable.auto.commit" to false, "auto.offset.reset" to "earliest"),
)

fun consume(store: Store) {
    newConsumer().use { consumer ->
        consumer.subscribe(listOf("orders"))
        while (true) {
            val records = consumer.poll(Duration.ofSeconds(1))
            if (records.count() > 0) for (record in records) store.save(record)
            consumer.commitSync()
        }
    }
}
