// verdict: at-most-once
// expect: unawaited-handler
import com.acme.store.Store
import org.apache.kafka.clients.consumer.KafkaConsumer
import java.time.Duration
import java.util.concurrent.Executors

fun newConsumer() = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "enable.auto.commit" to false, "auto.offset.reset" to "earliest"),
)

class Billing(private val store: Store) {
    private val consumer = newConsumer()

    suspend fun run() = consumer.use {
        consumer.subscribe(listOf("orders"))
        while (true) {
            val records = consumer.poll(Duration.ofSeconds(1))
            for (record in records) {
                pool.execute(object : Runnable {
                    override fun run() { store.save(record.value()) }
                })
            }
            consumer.commitSync()
        }
    }

    private val pool = Executors.newFixedThreadPool(4)
}
