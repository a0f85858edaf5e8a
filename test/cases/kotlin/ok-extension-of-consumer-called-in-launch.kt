// verdict: at-least-once
// clean
import java.time.Duration
import kotlinx.coroutines.*
import org.apache.kafka.clients.consumer.KafkaConsumer

fun KafkaConsumer<String, String>.finish() = commitSync()

suspend fun KafkaConsumer<String, String>.drain(store: Store) {
    while (true) {
        for (record in poll(Duration.ofSeconds(1))) store.save(record.value())
        coroutineScope { finish() }
    }
}

suspend fun run(store: Store) {
    val settings = mapOf("group.id" to "ledger", "enable.auto.commit" to "false", "auto.offset.reset" to "earliest")
    KafkaConsumer<String, String>(settings).drain(store)
}
