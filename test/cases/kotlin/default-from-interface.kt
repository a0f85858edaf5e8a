// verdict: at-most-once
// expect: unawaited-handler
import com.acme.store.Store
import org.apache.kafka.clients.consumer.KafkaConsumer
import java.time.Duration
import kotlin.concurrent.thread

fun newConsumer() = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "enable.auto.commit" to false, "auto.offset.reset" to "earliest"),
)

interface Sink {
    fun accept(order: String, onDone: () -> Unit = {})
}

class Later(private val store: Store) : Sink {
    override fun accept(order: String, onDone: () -> Unit) {
        thread { store.save(order) }
    }
}

fun consume(sink: Sink) = newConsumer().use { consumer ->
    consumer.subscribe(listOf("orders"))
    while (true) {
        consumer.poll(Duration.ofSeconds(1)).forEach { sink.accept(it.value()) }
        consumer.commitSync()
    }
}
