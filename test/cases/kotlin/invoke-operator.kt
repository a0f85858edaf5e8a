// verdict: no-guarantee
// expect: failure-skips-record
import com.acme.store.Store
import org.apache.kafka.clients.consumer.KafkaConsumer
import java.time.Duration

fun newConsumer() = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "enable.auto.commit" to false, "auto.offset.reset" to "earliest"),
)

class Billing(private val store: Store) {
    private val consumer = newConsumer()

    suspend fun run() = consumer.use {
        consumer.subscribe(listOf("orders"))
        while (true) {
            val records = consumer.poll(Duration.ofSeconds(1))
            records.forEach { handle(it.value()) }
            consumer.commitSync()
        }
    }

    private val handle = Quietly(store)
}

class Quietly(private val store: Store) {
    operator fun invoke(order: String) {
        runCatching { store.save(order) }
    }
}
