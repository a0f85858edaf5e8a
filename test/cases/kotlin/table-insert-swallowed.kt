// verdict: no-guarantee
// expect: failure-skips-record
import org.apache.kafka.clients.consumer.KafkaConsumer
import org.jetbrains.exposed.sql.Table
import org.jetbrains.exposed.sql.insert
import org.jetbrains.exposed.sql.transactions.transaction
import java.time.Duration

fun newConsumer() = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "enable.auto.commit" to false, "auto.offset.reset" to "earliest"),
)

fun consume() {
    newConsumer().use { consumer ->
        consumer.subscribe(listOf("orders"))
        while (true) {
            val records = consumer.poll(Duration.ofSeconds(1))
            for (record in records) {
                runCatching { transaction { Orders.insert { it[body] = record.value() } } }
            }
            consumer.commitSync()
        }
    }
}

object Orders : Table() {
    val body = text("body")
}
