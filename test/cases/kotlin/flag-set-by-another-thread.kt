// verdict: at-least-once
// clean
import com.acme.store.Store
import kotlinx.coroutines.GlobalScope
import kotlinx.coroutines.launch
import org.apache.kafka.clients.consumer.KafkaConsumer
import java.time.Duration

fun newConsumer() = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "enable.auto.commit" to false, "auto.offset.reset" to "earliest"),
)

data class State(var ready: Boolean = false)

fun main() {
    val state = State()
    Server.onStarted { state.ready = true }
    state.ready = false
    GlobalScope.launch { consume(state, Store()) }
}

fun consume(state: State, store: Store) = newConsumer().use { consumer ->
    consumer.subscribe(listOf("orders"))
    while (state.ready) {
        consumer.poll(Duration.ofSeconds(1)).forEach { store.save(it.value()) }
        consumer.commitSync()
    }
}
