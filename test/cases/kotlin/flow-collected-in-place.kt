// verdict: at-least-once
// clean
import com.acme.store.Store
import kotlinx.coroutines.flow.flow
import org.apache.kafka.clients.consumer.KafkaConsumer
import java.time.Duration

fun newConsumer() = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "enable.auto.commit" to false, "auto.offset.reset" to "earliest"),
)

fun orders() = flow {
    newConsumer().use { consumer ->
        consumer.subscribe(listOf("orders"))
        while (true) {
            consumer.poll(Duration.ofSeconds(1)).forEach { emit(it) }
            consumer.commitSync()
        }
    }
}

suspend fun consume(store: Store) = orders().collect { store.save(it.value()) }
