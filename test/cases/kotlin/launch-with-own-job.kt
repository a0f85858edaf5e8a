// verdict: at-most-once
// expect: unawaited-handler
import com.acme.store.Store
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.SupervisorJob
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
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
            runBlocking {
                records.forEach { record -> launch(SupervisorJob() + Dispatchers.IO) { store.save(record.value()) } }
            }
            consumer.commitSync()
        }
    }
}
