// verdict: at-most-once
// expect: unawaited-handler
import com.acme.store.Store
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.isActive
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import org.apache.kafka.clients.consumer.ConsumerRecord
import org.apache.kafka.clients.consumer.KafkaConsumer
import java.time.Duration

fun newConsumer() = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "enable.auto.commit" to false, "auto.offset.reset" to "earliest"),
)

fun main() = runBlocking {
    val store = Store()
    val work = Channel<ConsumerRecord<String, String>>(100)
    launch { for (record in work) store.save(record.value()) }
    newConsumer().use { consumer ->
        consumer.subscribe(listOf("orders"))
        while (isActive) {
            consumer.poll(Duration.ofSeconds(1)).forEach { work.send(it) }
            consumer.commitSync()
        }
    }
}
