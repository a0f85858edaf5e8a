// verdict: no-guarantee
// expect: failure-skips-record
import com.acme.store.Store
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.isActive
import kotlinx.coroutines.launch
import org.apache.kafka.clients.consumer.KafkaConsumer
import java.time.Duration

fun newConsumer() = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "enable.auto.commit" to false, "auto.offset.reset" to "earliest"),
)

interface Handler {
    fun handle(order: String)
}

class Saving(private val store: Store) : Handler {
    override fun handle(order: String) {
        store.save(order)
    }
}

class Named(inner: Saving) : Handler by inner {
    override fun toString() = "named"
}

class Billing(store: Store, scope: CoroutineScope) {
    private val handler = Named(Saving(store))

    private val job = scope.launch {
        with(newConsumer()) {
            subscribe(listOf(TOPIC))
            while (isActive) {
                poll(Duration.ofSeconds(1)).forEach { runCatching { handler.handle(it.value()) } }
                commitSync()
            }
            close()
        }
    }

    companion object {
        const val TOPIC = "orders"
    }
}
