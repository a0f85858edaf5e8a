// verdict: no-guarantee
// expect: failure-skips-record
import com.acme.store.Store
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
            for (record in records) {
                when (val event = mapper.readValue<Event>(record.value())) {
                    is Placed -> handle(store, event)
                    is Paid -> handle(store, event)
                }
            }
            consumer.commitSync()
        }
    }
}

sealed interface Event

data class Placed(val id: String) : Event

data class Paid(val id: String) : Event

fun handle(store: Store, event: Placed) = store.save(event)

fun handle(store: Store, event: Paid) {
    runCatching { store.save(event) }
}
