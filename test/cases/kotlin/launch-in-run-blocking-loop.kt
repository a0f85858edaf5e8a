// verdict: at-most-once
// expect: unawaited-handler
// fixed: at-least-once
import com.acme.store.Store
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.isActive
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import org.apache.kafka.clients.consumer.KafkaConsumer
import java.time.Duration

fun newConsumer() = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "enable.auto.commit" to false, "auto.offset.reset" to "earliest"),
)

fun main() = runBlocking {
    val store = Store()
    val consumer = newConsumer()
    consumer.subscribe(listOf("orders"))
    while (isActive) {
        for (record in consumer.poll(Duration.ofSeconds(1))) {
            launch(Dispatchers.IO) { store.save(record.value()) }
        }
        consumer.commitSync()
    }
    consumer.close()
}
