// verdict: at-most-once
// expect: unawaited-handler
// fixed: at-least-once
import com.acme.store.Store
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.launch
import org.apache.kafka.clients.consumer.KafkaConsumer
import java.time.Duration

fun newConsumer() = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "enable.auto.commit" to false, "auto.offset.reset" to "earliest"),
)

fun consume(store: Store, scope: CoroutineScope) {
    newConsumer().use { consumer ->
        consumer.subscribe(listOf("orders"))
        while (true) {
            val records = consumer.poll(Duration.ofSeconds(1))
            records.forEach { record ->
                scope.launch { store.save(record.value()) }
            }
            consumer.commitSync()
        }
    }
}
