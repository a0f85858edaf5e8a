// verdict: no-guarantee
// expect: failure-skips-record
import com.acme.store.Store
import kotlinx.coroutines.flow.asFlow
import kotlinx.coroutines.flow.onEach
import org.apache.kafka.clients.consumer.KafkaConsumer
import java.time.Duration

fun newConsumer() = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "enable.auto.commit" to false, "auto.offset.reset" to "earliest"),
)

suspend fun consume(store: Store) {
    newConsumer().use { consumer ->
        consumer.subscribe(listOf("orders"))
        while (true) {
            val records = consumer.poll(Duration.ofSeconds(1))
            records.asFlow().onEach { store.save(it.value()) }.catch { log.error("Failed", it) }.collect()
            consumer.commitSync()
        }
    }
}
