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
                if (Saver.keep(store, record) == Outcome.Failed) throw IllegalStateException()
            }
            consumer.commitSync()
        }
    }
}

sealed class Outcome {
    object Saved : Outcome()

    object Failed : Outcome()
}

object Saver {
    fun keep(store: Store, record: ConsumerRecord<String, String>): Outcome {
        return try {
            store.save(record.value())
            Outcome.Saved
        } catch (e: Exception) {
            Outcome.Failed
        }
    }
}
