// verdict: at-least-once
// clean
import com.acme.store.Store
import org.apache.kafka.clients.consumer.ConsumerConfig
import org.apache.kafka.clients.consumer.KafkaConsumer
import java.time.Duration

object Settings {
    private const val GROUP = "billing"

    private val common = mapOf(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG to "earliest")

    fun ofConsumer() = (common + mapOf("group.id" to "$GROUP-v1")).toProperties().also { it["enable.auto.commit"] = "false" }
}

fun <K, V> KafkaConsumer<K, V>.forever(topic: String, handle: V.() -> Unit) {
    subscribe(listOf(topic))
    while (true) {
        poll(Duration.ofSeconds(1)).forEach { it.value().handle() }
        commitSync()
    }
}

fun main() {
    val store = Store()
    KafkaConsumer<String, String>(Settings.ofConsumer()).use { it.forever("orders") { store.save(this) } }
}
