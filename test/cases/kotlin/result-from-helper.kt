// verdict: at-least-once
// clean
import com.acme.store.Store
import org.apache.kafka.clients.consumer.ConsumerRecord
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
            for (record in records) {
                val result = store.trySave(record)
                if (result.isFailure) error("Not saved")
            }
            consumer.commitSync()
        }
    }
}

fun Store.trySave(record: ConsumerRecord<String, String>): Result<Unit> =
    try {
        Result.success(save(record.value()))
    } catch (e: Exception) {
        Result.failure(e)
    }
